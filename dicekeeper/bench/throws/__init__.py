"""1,000 rendered throws of unseen artwork, through the models into a game, taught and untaught.

DICEKEEPER_THROWS sets another number. The artwork needs the `train` extra, and is fetched once.
"""

import math
import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random

import cv2
from tqdm import tqdm

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.throws.evening import play_an_evening
from dicekeeper.bench.throws.kits import Artwork, Kit, unseen_artwork
from dicekeeper.bench.throws.players import Tally

LONG = True
THROWS_AN_EVENING = 40


def measure() -> Iterator[Figure]:
    throws = int(os.environ.get("DICEKEEPER_THROWS", "1000"))
    artwork, seeds = unseen_artwork(), range(math.ceil(throws / THROWS_AN_EVENING))
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(mp_context=spawning, initializer=_keep_to_one_core) as pool:
        evenings = pool.map(_evening, [artwork] * len(seeds), seeds)
        played = tqdm(evenings, total=len(seeds), unit=" evenings", leave=False, disable=None)
        taught, untaught = (sum(tallies, Tally()) for tallies in zip(*played, strict=True))
    yield from _figures("taught", taught, held_to_targets=True)
    yield from _figures("untaught", untaught, held_to_targets=False)


def _keep_to_one_core() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    cv2.setNumThreads(0)


def _evening(artwork: Artwork, seed: int) -> tuple[Tally, Tally]:
    chance, taught, untaught = Random(seed), Tally(), Tally()
    play_an_evening(Kit.any(artwork, chance), THROWS_AN_EVENING, chance, taught, untaught)
    return taught, untaught


def _figures(dice: str, tally: Tally, *, held_to_targets: bool) -> Iterator[Figure]:
    def figure(name: str, value: float, unit: str = "", **target: float) -> Figure:
        return Figure(f"{dice} dice, {name}", value, unit, **(target if held_to_targets else {}))

    yield figure("throws", tally.throws)
    yield figure("taken with no tap", 100 * tally.hands_free / tally.throws, "%", at_least=98)
    yield figure("taken after a question", tally.asked)
    yield figure("missed", tally.missed)
    yield figure("scored wrong without a question", tally.silently_wrong, "dice", at_most=1)
    yield figure("counted twice", tally.twice, at_most=0)
    yield figure("other things counted as a roll", tally.false_rolls, at_most=0)
    yield figure("questions about no throw", tally.needless_questions)
    yield figure("further re-rolls that landed the same", tally.landed_the_same)
    yield figure("of those, pointed out", tally.same_pointed_out)
