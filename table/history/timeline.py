"""One game from its start to where it stands, without what was undone."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from dicekeeper.engine.gauges import Gauge
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.store.games import Games

MOST_SAMPLES = 240
LONGEST_PAUSE_SECONDS = 15 * 60
"""A longer gap between two moves is a break, and no part of the time played."""

_PATH = """
    WITH RECURSIVE path (step, before, moment) AS (
        SELECT number, parent, time FROM steps WHERE game = :game AND number = :head
        UNION ALL
        SELECT number, parent, time FROM path JOIN steps ON game = :game AND number = before
    )
    SELECT step, moment FROM path ORDER BY step
"""


@dataclass(frozen=True)
class Sample:
    place: int
    gauges: dict[int, Gauge]


class Timeline:
    """Places count along it: 0 is the start, and `last` is where the game stands."""

    def __init__(self, games: Games, snapshot: Snapshot) -> None:
        self._games, self._snapshot = games, snapshot
        with games.database.transaction() as sql:
            rows = sql.execute(_PATH, {"game": snapshot.id, "head": snapshot.step.number})
            self._numbers, self._times = zip(*rows, strict=True)
        self.last = len(self._numbers) - 1

    def at(self, place: int) -> Snapshot:
        snapshot = self._snapshot
        head = self._games.position(snapshot.id, snapshot.game, self._numbers[place])
        return replace(snapshot, head=head)

    def samples(self) -> list[Sample]:
        """Every place, or evenly spaced ones in a long game."""
        places = [*range(0, self.last, ceil((self.last + 1) / MOST_SAMPLES)), self.last]
        return [Sample(place, main_gauges(self.at(place))) for place in places]

    @property
    def minutes(self) -> int:
        gaps = (later - earlier for earlier, later in pairwise(self._times))
        return ceil(sum(gap for gap in gaps if 0 < gap <= LONGEST_PAUSE_SECONDS) / 60)


def main_gauges(snapshot: Snapshot) -> dict[int, Gauge]:
    """What matters most to each player who has a gauge, such as life."""
    gauges = snapshot.game.gauges(snapshot.game.seen_by(snapshot.state, None))
    return dict(sorted({gauge.player: gauge for gauge in reversed(gauges)}.items()))
