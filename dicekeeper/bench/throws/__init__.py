"""2,000 rendered throws at a rough table, through the shipped models into a game.

DICEKEEPER_THROWS sets another number. The artwork needs the `train` extra, and is fetched once.
"""

import math
import os
from collections.abc import Iterator
from random import Random

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.processes import on_all_cores
from dicekeeper.bench.throws.evenings import SETTINGS, play_an_evening
from dicekeeper.bench.throws.kits import Artwork, Kit, unseen_artwork
from dicekeeper.bench.throws.players import Tally

LONG = True
THROWS_AN_EVENING = 25


def measure() -> Iterator[Figure]:
    evenings = math.ceil(int(os.environ.get("DICEKEEPER_THROWS", "2000")) / THROWS_AN_EVENING)
    artwork = unseen_artwork()
    tallies = on_all_cores(evening, [(artwork, seed) for seed in range(evenings)], " evenings")
    tally = sum(tallies, Tally())
    yield Figure("throws", tally.throws, "")
    yield Figure("taken with no tap", tally.share_with_no_tap, "%", at_least=98)
    yield Figure("taken after a question", tally.asked, "")
    yield Figure("wrong or dropped without a question", tally.silently_wrong, "dice", at_most=0)
    yield Figure("counted twice", tally.twice, "", at_most=0)
    yield Figure("other things counted as a roll", tally.false_rolls, "", at_most=0)
    needless = 100 * tally.needless_questions / tally.throws
    yield Figure("questions about no throw", needless, "in 100 throws", at_most=1)
    yield Figure("further re-rolls that landed the same", tally.landed_the_same, "")
    yield Figure("of those, pointed out", tally.same_pointed_out, "")
    played = [SETTINGS[seed % len(SETTINGS)] for seed in range(evenings)]
    for name in dict.fromkeys(word for setting in played for word in setting.words):
        some = (
            each for each, setting in zip(tallies, played, strict=True) if name in setting.words
        )
        yield Figure(f"with no tap, {name}", sum(some, Tally()).share_with_no_tap, "%")


def evening(artwork: Artwork, seed: int) -> Tally:
    chance, setting = Random(seed), SETTINGS[seed % len(SETTINGS)]
    return play_an_evening(Kit.any(artwork, chance), setting, THROWS_AN_EVENING, chance)
