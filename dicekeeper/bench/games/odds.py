"""How long the exact odds of Dice Fights take, for the slowest aim."""

import time
from collections.abc import Iterator
from random import Random
from statistics import median

from dicekeeper.bench.figure import Figure
from dicekeeper.engine.dice_fights.rules import HouseRules, Match, Rules
from dicekeeper.engine.dice_fights.state import Face, Fighter, Phase, Roll, State
from dicekeeper.engine.dice_fights.tactics.odds import Aim, odds_for

REPEATS = 5


def measure() -> Iterator[Figure]:
    yield Figure("Odds with 25 dice and the box", _slowest((25, 5)), "ms", at_most=100)
    yield Figure("Odds with 25 dice, among eight players", _slowest((25, *[12] * 7)), "ms")


def _slowest(dice: tuple[int, ...]) -> float:
    chance = Random(0)
    rolls = [Roll(tuple(chance.choices(tuple(Face), k=count)), Face.BAG) for count in dice]
    fighters = (Fighter(15, len(r.faces), attack=3, defense=2, box=True, roll=r) for r in rolls)
    state = State(tuple(fighters), phase=Phase.REROLL)
    match = Match(tuple(map(str, dice)), HouseRules(), Rules())

    def milliseconds(aim: Aim) -> float:
        start = time.perf_counter()
        odds_for(match, state, 0, aim)
        return 1000 * (time.perf_counter() - start)

    return max(median(milliseconds(aim) for _ in range(REPEATS)) for aim in Aim)
