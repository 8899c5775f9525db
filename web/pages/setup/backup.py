"""The host's page for saving a backup, which also says how to restore one."""

from flask import Blueprint, render_template

from dicekeeper.engine.text import Text
from dicekeeper.web.access.checks import host_only
from dicekeeper.web.context import the_table
from dicekeeper.web.templating import MenuItem

blueprint = Blueprint("backup", __name__)
MENU = MenuItem(Text("Backup"), "backup.page", icon="download", order=48, host_only=True)


@blueprint.get("/backup")
@host_only
def page() -> str:
    return render_template("backup.html", folder=the_table().folder)
