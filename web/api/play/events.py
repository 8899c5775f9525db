"""The API's view of the table as a whole: its health, and its changes as they happen."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response

from engine.events import Event
from table.changes import Change
from table.game.snapshot import Snapshot
from table.signals import GAME, SEATS
from web.context import the_snapshot, the_table, the_visitor
from web.language import say
from web.streams import event_stream, message, signal_counts

blueprint = Blueprint("events", __name__, url_prefix="/api")

BACKLOG = 256
"""A reader that falls further behind loses the oldest changes. Each holds the whole state."""


@blueprint.get("/health")
def health() -> dict[str, object]:
    absent = {"camera": {"state": "off"}, "leds": {"state": "off"}}
    devices = {device.name: dict(device.health()) for device in the_table().devices}
    snapshot = the_snapshot()
    return {"status": "ok", "game": snapshot and snapshot.id, **absent, **devices}


@blueprint.get("/events")
def events() -> Response:
    return event_stream(_changes())


def _changes() -> Iterator[str]:
    backlog: deque[Change] = deque(maxlen=BACKLOG)
    stop_listening = the_table().listen(backlog.append)
    try:
        sent = the_table().current
        yield message({**_state(sent), "cause": "connect", "events": []})
        for woken in signal_counts((GAME, SEATS)):
            if woken is None:
                yield ": still here\n\n"
            while backlog:
                change = backlog.popleft()
                if change.snapshot is not sent:
                    news = [_event(event) for event in change.events]
                    yield message(
                        {**_state(change.snapshot), "cause": change.cause, "events": news}
                    )
                sent = None
    finally:
        stop_listening()


def _state(snapshot: Snapshot | None) -> dict[str, Any]:
    if snapshot is None:
        return {"id": None, "version": None, "state": None}
    seated_at = the_snapshot()
    return snapshot.as_json(
        the_visitor().seat if seated_at and seated_at.id == snapshot.id else None
    )


def _event(event: Event) -> dict[str, Any]:
    return {**event.as_json(), "text": say(event.text)}
