"""The host's page for streams and webhooks, the webhooks' routes, and the API's description."""

from typing import Any

from flask import Blueprint, render_template

from engine.text import Text
from table.webhooks import Subscription, Topic, Webhooks
from table.webhooks.sender import WebhookSender
from web.access.checks import host_only
from web.api.bodies import json_body
from web.context import the_table
from web.fragments import fragment
from web.language import say
from web.templating import MenuItem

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


@blueprint.get("/api/openapi.json")
def description() -> dict[str, Any]:
    # It loads every game, which the first page should not wait for.
    from web.openapi import describe_api

    return describe_api()


@blueprint.get("/api/webhooks")
@host_only
def webhooks() -> dict[str, Any]:
    return {"webhooks": [_described(each) for each in _webhooks().senders]}


@blueprint.post("/api/webhooks")
@host_only
def add_webhook() -> tuple[dict[str, Any], int]:
    return _described(_webhooks().add(Subscription.parse(json_body(), Text("The webhook")))), 201


@blueprint.delete("/api/webhooks/<hook_id>")
@host_only
def remove_webhook(hook_id: str) -> dict[str, int]:
    _webhooks().remove(hook_id)
    return {"deleted": 1}


@blueprint.post("/api/webhooks/<hook_id>/test")
@host_only
def try_webhook(hook_id: str) -> tuple[dict[str, bool], int]:
    _webhooks().test(hook_id)
    return {"queued": True}, 202


@fragment("webhooks", on=(Webhooks.name,), host_only=True)
def webhooks_fragment() -> str:
    return render_template("automation/webhooks.html", senders=_webhooks().senders, topics=TOPICS)


def _webhooks() -> Webhooks:
    return the_table().device(Webhooks)


def _described(sender: WebhookSender) -> dict[str, Any]:
    """Without the address, which no route gives back."""
    return {
        "id": sender.hook.id,
        "host": sender.hook.host,
        "events": sender.hook.events,
        "delivered": sender.delivered,
        "failed": sender.failed + sender.dropped,
        "trouble": sender.trouble and say(sender.trouble),
    }
