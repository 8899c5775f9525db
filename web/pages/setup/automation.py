"""The host's page for the stream overlay and the webhooks."""

from flask import Blueprint, render_template

from dicekeeper.engine.text import Text
from dicekeeper.table.webhooks import Topic, Webhooks
from dicekeeper.web.access.checks import host_only
from dicekeeper.web.context import the_table
from dicekeeper.web.pages.fragments import fragment
from dicekeeper.web.templating import MenuItem

blueprint = Blueprint("automation", __name__)
MENU = MenuItem(
    Text("Streams and webhooks"), "automation.page", icon="upload", order=45, host_only=True
)

TOPICS = {
    Topic.ROLL: Text("Rolls"),
    Topic.DAMAGE: Text("Damage"),
    Topic.WIN: Text("Wins"),
    Topic.CORRECTION: Text("Corrections and undos"),
}


@blueprint.get("/automation")
@host_only
def page() -> str:
    return render_template("automation/page.html", topics=TOPICS)


@fragment("webhooks", on=(Webhooks.name,), host_only=True)
def webhooks_fragment() -> str:
    return render_template(
        "automation/webhooks.html", senders=the_table().device(Webhooks).senders, topics=TOPICS
    )
