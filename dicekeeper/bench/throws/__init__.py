"""1,000 rendered throws of unseen artwork, through the models into a game, taught and untaught.

DICEKEEPER_THROWS sets another number. The artwork needs the `train` extra, and is fetched once.
"""

import os
from collections.abc import Iterator
from random import Random

from tqdm import tqdm

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.throws.evening import play_an_evening
from dicekeeper.bench.throws.kits import Kit, unseen_artwork
from dicekeeper.bench.throws.players import Tally

LONG = True
THROWS_AN_EVENING = 40


def measure() -> Iterator[Figure]:
    throws = int(os.environ.get("DICEKEEPER_THROWS", "1000"))
    artwork, chance = unseen_artwork(), Random(0)
    taught, untaught = Tally(), Tally()
    with tqdm(total=throws, unit=" throws", leave=False, disable=None) as progress:
        while (left := throws - taught.throws) > 0:
            kit = Kit.any(artwork, chance)
            play_an_evening(kit, min(left, THROWS_AN_EVENING), chance, taught, untaught)
            progress.update(taught.throws - progress.n)
    yield from _figures("taught", taught, held_to_targets=True)
    yield from _figures("untaught", untaught, held_to_targets=False)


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
