"""Two duels each for households whose dice were never seen or taught, under a tilted camera.

DICEKEEPER_HOUSEHOLDS sets their number. The artwork needs the `train` extra, and is fetched once.
"""

import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.throws.kits import Artwork, Kit, unseen_artwork
from dicekeeper.bench.throws.players import Players, Tally
from dicekeeper.bench.throws.processes import on_all_cores
from dicekeeper.bench.throws.simulation import Setting, Simulation
from dicekeeper.engine.record import read_record
from dicekeeper.table.table import Table

LONG = True
TILTS = (33, 0, 22, 11)
"""Beyond the dozen degrees that the drawn camera always leans, so up to 45 in all."""

_DUEL = {"game": "dice-fights", "players": ["Ana", "Bo"]}


def measure() -> Iterator[Figure]:
    artwork, seeds = unseen_artwork(), range(int(os.environ.get("DICEKEEPER_HOUSEHOLDS", "8")))
    for careless in (False, True):
        runs = on_all_cores(play, [(artwork, seed, careless) for seed in seeds], " households")
        yield from _figures("wrong answers undone" if careless else "true answers", runs)


def play(artwork: Artwork, seed: int, careless: bool) -> tuple[Tally, Tally]:
    """Careless players get one of their first three answers wrong, and then every tenth."""
    chance, duel = Random(seed), read_record(_DUEL)
    errs = (careless and number % 10 == seed % 3 for number in itertools.count())
    setting = Setting(tilt=TILTS[seed % len(TILTS)], rough=False)
    with TemporaryDirectory() as folder, Table(Path(folder)) as table:
        table.start(duel)
        players = Players(table, errs)
        simulation = Simulation(Kit.any(artwork, chance), setting, players, chance)
        first = _to_the_end(simulation, players)
        simulation.put_bought_dice_away()
        players.begin_a_new_game(duel)
        return first, _to_the_end(simulation, players)


def _to_the_end(simulation: Simulation, players: Players) -> Tally:
    while players.game.waiting:
        simulation.play_a_round()
    return players.tally


def _figures(run: str, households: Sequence[tuple[Tally, Tally]]) -> Iterator[Figure]:
    questions = [first.questions for first, _ in households]
    second = sum((second for _, second in households), Tally())
    both = sum((first for first, _ in households), second)
    yield Figure(f"{run}: throws", both.throws, "")
    yield Figure(f"{run}: wrong answers", both.wrong_answers, "")
    yield Figure(f"{run}: questions in the first duel, mean", mean(questions), "")
    yield Figure(f"{run}: questions in the first duel, most", max(questions), "", at_most=6)
    yield Figure(f"{run}: no tap in the second", second.share_with_no_tap, "%", at_least=97)
    errors = both.silently_wrong + both.twice + both.false_rolls
    yield Figure(f"{run}: silent errors", errors, "", at_most=0)
