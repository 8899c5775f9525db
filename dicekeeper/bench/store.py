"""A move, saved and read back for the log, costs the same in a long game as in a short one."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from dicekeeper.bench.figure import Figure
from dicekeeper.engine.record import Record
from dicekeeper.table.table import Table

ROUND = (
    {"type": "roll", "player": 0, "faces": ["sword"] * 2 + ["shield"] * 3},
    {"type": "roll", "player": 1, "faces": ["sword"] * 2 + ["shield"] * 3},
    {"type": "keep", "player": 0},
    {"type": "keep", "player": 1},
)
EARLY, LATE = 10, 10_002
"""The same move of a round falls on both."""
TRIES = 100


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        with Table(Path(folder, "short")) as short, Table(Path(folder, "long")) as long:
            games = [(short, _game_of(short, EARLY)), (long, _game_of(long, LATE))]
            # Taken in turns, so that whatever else the machine does falls on both alike.
            tries = [[_move_and_undo(*game) for game in games] for _ in range(TRIES)]
        early, late = (1000 * median(times) for times in zip(*tries, strict=True))
    yield Figure(f"move {EARLY}, saved to disk", early, "ms")
    yield Figure(f"move {LATE:,}, saved to disk", late, "ms")
    yield Figure("the late move against the early one", late / early, "times", at_most=1.25)


def _game_of(table: Table, length: int) -> str:
    moves = tuple(ROUND[number % len(ROUND)] for number in range(length - 1))
    return table.start(Record(game="dice-fights", players=("Ana", "Bo"), moves=moves)).id


def _move_and_undo(table: Table, game_id: str) -> float:
    snapshot = table.snapshot(game_id)
    move = snapshot.game.parse_move(ROUND[snapshot.step.length % len(ROUND)])
    began = time.perf_counter()
    table.play(game_id, move)
    table.log(game_id, limit=EARLY)
    seconds = time.perf_counter() - began
    table.undo(game_id)
    return seconds
