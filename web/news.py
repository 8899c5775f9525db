"""What the dashboard picks out of the log."""

from collections.abc import Sequence

from engine.events import DAMAGE, ELIMINATED, GAME_OVER, Event
from engine.text import Text
from table.changes import Change
from table.snapshot import Snapshot
from table.steps import Step

_WEIGHTY = (DAMAGE, ELIMINATED, GAME_OVER, "blocked")
_ROUTINE = ("keep", "done", "round")


def calls(snapshot: Snapshot) -> list[tuple[Text, list[int]]]:
    """Each thing that is being asked, and of whom."""
    asked: dict[Text, list[int]] = {}
    for seat, waiting in snapshot.waiting.items():
        asked.setdefault(waiting.prompt, []).append(seat)
    return list(asked.items())


def latest_news(snapshot: Snapshot, steps: Sequence[Step], change: Change | None) -> list[Text]:
    """The few sentences that the table should hear about the last thing that happened."""
    if change is not None and change.snapshot is snapshot and change.undone:
        undone = _headlines(change.undone[0].events)[:1]
        return [Text("Undone: {move}", move=tuple(undone))]
    return _headlines(steps[0].events) if steps else []


def latest_rolls(steps: Sequence[Step]) -> dict[int, Step]:
    """Each player's newest roll, which a tap on their dice corrects."""
    return {player: step for step in reversed(steps) if step.dice for player in step.players}


def _headlines(events: Sequence[Event]) -> list[Text]:
    weighty = [event for event in events if event.kind in _WEIGHTY]
    notable = [event for event in events if event.kind not in _ROUTINE]
    return [event.text for event in weighty or notable or events]
