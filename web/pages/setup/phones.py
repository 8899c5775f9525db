"""Inviting phones, and the seats that they take."""

from secrets import token_urlsafe

from flask import Blueprint, Response, jsonify, render_template, request

from engine.text import Text
from table.signals import GAME, SEATS
from web.access.checks import PHONE_COOKIE, current_game, host_only, phone_id, set_cookie
from web.access.visitors import Role, Tokens
from web.context import the_site, the_snapshot, the_table, the_visitor
from web.fragments import fragment
from web.templating import MenuItem

blueprint = Blueprint("phones", __name__)
MENU = MenuItem(Text("Phones"), "phones.page", icon="phone", order=30, host_only=True)


@blueprint.get("/phones")
@host_only
def page() -> str:
    site = the_site()
    asked = request.args.get("address", "")
    address = asked if asked in site.addresses else site.addresses[0]
    return render_template(
        "phones/page.html",
        address=address,
        invitation=site.link(address=address),
        screen_link=site.link(role=Role.SCREEN, address=address),
    )


@blueprint.post("/api/seats/<int:seat>")
def take_seat(seat: int) -> Response:
    phone = request.cookies.get(PHONE_COOKIE) or token_urlsafe(16)
    the_table().seats.take(phone_id(phone), current_game().game, seat)
    response = jsonify(seat=seat)
    set_cookie(response, PHONE_COOKIE, phone)
    return response


@blueprint.delete("/api/seats/<int:seat>")
def free_seat(seat: int) -> dict[str, None]:
    if not the_visitor().is_host:
        the_visitor().check_acts_for(seat)
    the_table().seats.free(current_game().game, seat)
    return {"seat": None}


@blueprint.delete("/api/tokens")
@host_only
def withdraw_tokens() -> dict[str, bool]:
    """Shows every phone and tablet out. They need the new QR code to come back."""
    site, table = the_site(), the_table()
    if site.lan:
        tokens = Tokens()
        table.settings.save(tokens)
        site.tokens = tokens
    table.seats.free_all()
    return {"lan": site.lan}


@fragment("seats", on=(GAME, SEATS), host_only=True)
def seats_fragment() -> str:
    snapshot = the_snapshot()
    game = snapshot.game if snapshot else None
    phones = the_table().seats.taken(game) if game else ()
    return render_template("phones/seats.html", game=game, phones=phones)
