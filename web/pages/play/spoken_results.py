"""What a browser says aloud. It is given the last few calls, and speaks the new ones."""

from collections import Counter, deque
from dataclasses import dataclass
from functools import cached_property

from flask import Blueprint, current_app, render_template
from flask.blueprints import BlueprintSetupState

from dicekeeper.engine.events import ELIMINATED, GAME_OVER
from dicekeeper.engine.gauges import Gauge
from dicekeeper.engine.text import Text
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Step
from dicekeeper.table.notifications import GAME, Cause, Change
from dicekeeper.table.table import Table
from dicekeeper.web.context import table_of
from dicekeeper.web.pages.fragments import fragment

blueprint = Blueprint("spoken_results", __name__)

CALLS_KEPT = 4
"""Several quick changes are drawn together, and each must still be spoken."""
_SILENT_EVENTS = ("keep", "done", "secret")


@dataclass(frozen=True)
class CorrectedDice:
    """What a correction changed in the dice, and the endings that follow from it."""

    player: int
    faces: list[str]
    instead_of: list[str]
    endings: list[Text]


@dataclass(frozen=True)
class Announcement:
    table: Table
    before: Snapshot
    change: Change

    @property
    def id(self) -> str:
        return f"call-{self.change.snapshot.id}-{self.change.snapshot.version}"

    @property
    def results(self) -> list[Text]:
        return [event.text for event in self.change.events if event.kind not in _SILENT_EVENTS]

    @property
    def changed_totals(self) -> list[Gauge]:
        before = {(each.player, each.name): each.value for each in _gauges(self.before)}
        now = _gauges(self.change.snapshot)
        return [each for each in now if before.get((each.player, each.name)) != each.value]

    @cached_property
    def corrected_dice(self) -> CorrectedDice | None:
        """The old and the new steps first differ at the corrected roll."""
        lines = (
            self.table.games.steps_to(self.before),
            self.table.games.steps_to(self.change.snapshot),
        )
        shared = {step.number for step in lines[0]} & {step.number for step in lines[1]}
        old, new = ([step for step in line if step.number not in shared] for line in lines)
        if not (old and new):
            return None
        was, now = (Counter(die.face for die in steps[-1].dice) for steps in (old, new))
        endings = [text for text in _endings(new) if text not in _endings(old)]
        faces, instead_of = list((now - was).elements()), list((was - now).elements())
        return CorrectedDice(min(new[-1].players), faces, instead_of, endings)


class Announcer:
    def __init__(self, table: Table) -> None:
        self._table, self._before = table, table.current
        self.calls: deque[Announcement] = deque(maxlen=CALLS_KEPT)
        table.listen(self._on_change)

    def _on_change(self, change: Change) -> None:
        before, self._before = self._before, change.snapshot
        if before is None or change.cause is Cause.START:
            self.calls.clear()
        else:
            self.calls.append(Announcement(self._table, before, change))


@blueprint.record_once
def _listen(setup: BlueprintSetupState) -> None:
    setup.app.extensions["announcer"] = Announcer(table_of(setup.app))


@fragment("calls", on=(GAME,))
def calls_fragment() -> str:
    announcer: Announcer = current_app.extensions["announcer"]
    return render_template("spoken-results/calls.html", calls=announcer.calls.copy())


def _gauges(snapshot: Snapshot) -> tuple[Gauge, ...]:
    return snapshot.game.gauges(snapshot.game.seen_by(snapshot.state, None))


def _endings(steps: list[Step]) -> list[Text]:
    events = (event for step in reversed(steps) for event in step.events)
    return [event.text for event in events if event.kind in (ELIMINATED, GAME_OVER)]
