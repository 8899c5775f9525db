"""2,000 rendered throws at a rough table, through the shipped models into a game.

DICEKEEPER_THROWS sets another number. The artwork needs the `train` extra, and is fetched once.
"""

import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.throws.kits import Artwork, Kit, unseen_artwork
from dicekeeper.bench.throws.players import Players, Tally
from dicekeeper.bench.throws.processes import on_all_cores
from dicekeeper.bench.throws.simulation import Setting, Simulation
from dicekeeper.bench.throws.webcam import Mount
from dicekeeper.engine.record import read_record
from dicekeeper.table.table import Table

LONG = True
THROWS_A_GAME = 25
SETTINGS = tuple(
    Setting(free_roll, *camera)
    for camera in (
        (Mount.FIXED, 15, 0),
        (Mount.SHAKING, 15, 0),
        (Mount.FIXED, 15, 28),
        (Mount.FIXED, 7, 0),
        (Mount.HAND_HELD, 15, 0),
        (Mount.FIXED, 10, 18),
        (Mount.FIXED, 15, 0),
        (Mount.FIXED, 4, 0),
    )
    for free_roll in (False, True)
)

_ENDLESS_DUEL = {"game": "dice-fights", "players": ["Ana", "Bo"], "rules": {"life": 999}}
_FREE_ROLL = {"game": "free-roll", "players": ["Ana"]}


def measure() -> Iterator[Figure]:
    games = math.ceil(int(os.environ.get("DICEKEEPER_THROWS", "2000")) / THROWS_A_GAME)
    artwork = unseen_artwork()
    return figures(on_all_cores(play, [(artwork, seed) for seed in range(games)], " games"))


def figures(tallies: Sequence[Tally]) -> Iterator[Figure]:
    """Of the games with the seeds 0, 1, 2 and so on."""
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
    played = [SETTINGS[seed % len(SETTINGS)] for seed in range(len(tallies))]
    for name in dict.fromkeys(word for setting in played for word in setting.words):
        some = (
            each for each, setting in zip(tallies, played, strict=True) if name in setting.words
        )
        yield Figure(f"with no tap, {name}", sum(some, Tally()).share_with_no_tap, "%")


def play(artwork: Artwork, seed: int, throws: int = THROWS_A_GAME) -> Tally:
    """One game, with its own dice, cloth and camera. A duel's dice are taught beforehand."""
    chance, setting = Random(seed), SETTINGS[seed % len(SETTINGS)]
    kit = Kit.any(artwork, chance)
    with TemporaryDirectory() as folder, Table(Path(folder)) as table:
        table.start(read_record(_FREE_ROLL if setting.free_roll else _ENDLESS_DUEL))
        if not setting.free_roll:
            table.dice_sets.store.add(taught := kit.taught(chance, setting.tilt))
            table.dice_sets.use(taught.name)
        players = Players(table)
        simulation = Simulation(kit, setting, players, chance)
        while players.tally.throws < throws:
            (simulation.roll_freely if setting.free_roll else simulation.play_a_round)()
        return players.tally
