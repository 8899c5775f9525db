"""Steps as rows, and back."""

import json
import sqlite3
from dataclasses import asdict
from functools import lru_cache

from engine.events import Event
from engine.game import AnyGame
from table.steps import DieNote, Evidence, Position, Source, Step

STEP_COLUMNS = "number, parent, length, moves, events, source, time, secret, evidence, replaces"


def as_row(game: AnyGame, position: Position) -> tuple[object, ...]:
    """In the order of `STEP_COLUMNS`, and then the state."""
    step = position.step
    return (
        step.number,
        step.parent,
        step.length,
        json.dumps([move.as_json() for move in step.moves]),
        json.dumps([event.as_json() for event in step.events]),
        step.source.value,
        step.time,
        step.secret,
        step.evidence and json.dumps(asdict(step.evidence)),
        step.replaces,
        game.dump_state(position.state),
    )


def as_step(game: AnyGame, row: sqlite3.Row) -> Step:
    return Step(
        number=row["number"],
        parent=row["parent"],
        length=row["length"],
        moves=tuple(game.parse_move(move) for move in json.loads(row["moves"])),
        events=_events(row["events"]),
        source=Source(row["source"]),
        time=row["time"],
        secret=bool(row["secret"]),
        evidence=row["evidence"] and _evidence(row["evidence"]),
        replaces=row["replaces"],
    )


@lru_cache(maxsize=256)
def _events(stored: str) -> tuple[Event, ...]:
    """Every move has the pages read the last steps again."""
    return tuple(Event.from_json(event) for event in json.loads(stored))


def _evidence(stored: str) -> Evidence:
    fields = json.loads(stored)
    boxes = tuple(box and tuple(box) for box in fields["boxes"])
    notes = tuple(
        DieNote(**{**note, "lean": note["lean"] and tuple(note["lean"])})
        for note in fields.get("notes", ())
    )
    return Evidence(fields["picture"], tuple(fields["size"]), boxes, tuple(fields["faces"]), notes)
