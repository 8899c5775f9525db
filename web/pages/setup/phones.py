"""The page that invites phones, and shows which seats they have taken."""

from flask import Blueprint, render_template, request

from dicekeeper.engine.text import Text
from dicekeeper.table.notifications import GAME, SEATS
from dicekeeper.web.access.checks import host_only
from dicekeeper.web.access.visitors import Role
from dicekeeper.web.context import the_site, the_snapshot, the_table
from dicekeeper.web.pages.fragments import fragment
from dicekeeper.web.templating import MenuItem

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


@fragment("seats", on=(GAME, SEATS), host_only=True)
def seats_fragment() -> str:
    snapshot = the_snapshot()
    game = snapshot.game if snapshot else None
    phones = the_table().seats.taken(game) if game else ()
    return render_template("phones/seats.html", game=game, phones=phones)
