"""What a webhook is told about a change."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Annotated, Literal

from pydantic import Field

from dicekeeper.engine.events import DAMAGE, GAME_OVER, ROLL, Event
from dicekeeper.engine.text import Text
from dicekeeper.table.game.json_models import (
    DieJson,
    EventJson,
    GameJson,
    JsonModel,
    Moment,
    PlayerNumber,
    iso_time,
)
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Source
from dicekeeper.table.notifications import Cause, Change
from dicekeeper.table.webhooks.settings import Topic

TEST: Literal["test"] = "test"
_TOPICS = {ROLL: Topic.ROLL, DAMAGE: Topic.DAMAGE}


class NoticeJson(JsonModel):
    id: Annotated[str, Field(description="The same in every attempt to deliver it.")]
    event: Topic | Literal["test"]
    time: Moment
    text: str
    player: PlayerNumber | None
    name: str | None
    dice: tuple[DieJson, ...]
    figures: dict[str, int | str]
    source: Source | None
    game: GameJson | None


@dataclass(frozen=True)
class Notice:
    """Cheap to make under the table's lock. Its JSON is made later, by whoever delivers it."""

    topic: Topic | Literal["test"]
    event: Event
    change: Change | None = None
    id: str = field(default_factory=lambda: token_hex(8))
    moment: float = field(default_factory=time.time)

    def described(self) -> NoticeJson:
        event, player = EventJson.of(self.event, str(self.event.text)), self.event.player
        snapshot = self.change.snapshot if self.change else None
        return NoticeJson(
            id=self.id,
            event=self.topic,
            time=iso_time(self.moment),
            text=event.text,
            player=player,
            name=snapshot.game.players[player] if snapshot and player is not None else None,
            dice=event.dice,
            figures=event.figures,
            source=self.change.source if self.change else None,
            game=GameJson.of(snapshot) if snapshot else None,
        )


def sample_notice() -> Notice:
    return Notice(TEST, Event(TEST, Text("A test from Dicekeeper.")))


def notices(change: Change, before: Snapshot | None) -> Iterator[Notice]:
    if change.cause is Cause.START:
        return
    for event in change.events:
        if event.kind in _TOPICS:
            yield Notice(_TOPICS[event.kind], event, change)
        elif change.cause is Cause.CORRECTION:
            yield Notice(Topic.CORRECTION, event, change)
    for step in change.undone:
        text = Text("Undone: {move}", move=tuple(event.text for event in step.events[:1]))
        yield Notice(Topic.CORRECTION, Event("undo", text, min(step.players, default=None)), change)
    # A correction can end the game too, and then no event of its own says so.
    winners = _winners(change.snapshot)
    if winners and winners != _winners(before):
        yield Notice(Topic.WIN, _victory(change, winners), change)


def _winners(snapshot: Snapshot | None) -> tuple[int, ...] | None:
    return snapshot.game.winners(snapshot.state) if snapshot else None


def _victory(change: Change, winners: tuple[int, ...]) -> Event:
    names = tuple(change.snapshot.game.players[seat] for seat in winners)
    told = (event.text for event in change.events if event.kind == GAME_OVER)
    text = next(told, Text("Won by {names}", names=names))
    return Event(GAME_OVER, text, winners[0] if len(winners) == 1 else None)
