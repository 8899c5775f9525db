"""Phones taking and leaving seats, and the host disconnecting them all."""

from secrets import token_urlsafe

from flask import request

from dicekeeper.table.game.json_models import JsonModel
from dicekeeper.web.access.checks import (
    PHONE_COOKIE,
    current_game,
    phone_id,
    require_host,
    set_cookie,
)
from dicekeeper.web.access.visitors import Tokens
from dicekeeper.web.api.routing import ApiBlueprint
from dicekeeper.web.context import the_site, the_table, the_visitor

blueprint = ApiBlueprint("seats", __name__, "/api")


class SeatJson(JsonModel):
    seat: int | None


class LanJson(JsonModel):
    lan: bool


@blueprint.operation("POST /seats/<int:seat>")
def take_seat(seat: int) -> SeatJson:
    phone = request.cookies.get(PHONE_COOKIE) or token_urlsafe(16)
    the_table().seats.take(phone_id(phone), current_game().game, seat)
    set_cookie(PHONE_COOKIE, phone)
    return SeatJson(seat=seat)


@blueprint.operation("DELETE /seats/<int:seat>")
def free_seat(seat: int) -> SeatJson:
    if not the_visitor().is_host:
        the_visitor().check_acts_for(seat)
    the_table().seats.free(current_game().game, seat)
    return SeatJson(seat=None)


@blueprint.operation("DELETE /tokens", allow=require_host)
def withdraw_tokens() -> LanJson:
    """Every phone and tablet needs the new QR code to come back."""
    site, table = the_site(), the_table()
    if site.lan:
        tokens = Tokens()
        table.settings.save(tokens)
        site.tokens = tokens
    table.seats.free_all()
    return LanJson(lan=site.lan)
