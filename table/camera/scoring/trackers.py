"""Dice that players turn to show a total. The game is right, and they only get a note."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicekeeper.engine.moves import Override
from dicekeeper.engine.rolls import Tracker
from dicekeeper.table.camera.scoring.zone_state import ZoneState
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.vision.dice import SIDES, Die


@dataclass(frozen=True)
class Disagreement:
    tracker: Tracker
    shows: int

    @property
    def override(self) -> Override:
        return Override(player=self.tracker.player, total=self.tracker.total, value=self.shows)


def disagreements(snapshot: Snapshot, zones: Sequence[ZoneState]) -> Iterator[Disagreement]:
    """Only a zone of one's own says whose tracker a die is."""
    if not snapshot.waiting:
        return
    dice = {
        state.zone.players[0]: [each.die for each in state.lying]
        for state in zones
        if len(state.zone.players) == 1
    }
    for tracker in snapshot.game.trackers(snapshot.state):
        shows = _shown(tracker, dice.get(tracker.player, []))
        # No die can show an empty bank.
        if shows and shows != tracker.value and 1 <= tracker.value <= SIDES[tracker.kind]:
            yield Disagreement(tracker, shows)


def _shown(tracker: Tracker, dice: Sequence[Die]) -> int | None:
    alike = [d for d in dice if d.kind == tracker.kind and tracker.colour in (None, d.colour)]
    if len(alike) == 1 and alike[0].sure and alike[0].face.isdecimal():
        return int(alike[0].face)
    return None
