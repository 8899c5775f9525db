"""The best re-roll for any payoff, among every way of picking up dice."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import TypeAlias

from dicekeeper.engine.dice_fights.rules import Rules
from dicekeeper.engine.dice_fights.state import Face, Fighter, Roll

Payoff: TypeAlias = Callable[[int, int, int], int]
"""What it is worth to end with this attack, defense and income."""
Counts: TypeAlias = tuple[int, int, int]
"""Swords, shields and bags."""


class Rerolls:
    """The worth of each choice of dice to keep, as a sum over all that may follow.

    Keeping some dice is worth the mean of keeping one more of each face, so one pass from the
    full hands down to the empty one settles them all.
    """

    def __init__(self, fighter: Fighter, rules: Rules, payoff: Payoff) -> None:
        self._fighter, self._rules = fighter, rules
        self._sums = {
            box: _sums(fighter, rules, payoff, box) for box in (Face if fighter.box else (None,))
        }

    def worth(self, kept: Roll) -> int:
        """The mean payoff, times `ways_to_land`."""
        return self._worth(_counts(kept), kept.box)

    def best(self) -> Roll:
        """What to keep. Of choices that are as good, the one that throws the fewest dice."""
        counts, box = max(
            self._choices(),
            key=lambda kept: (self._worth(*kept), sum(kept[0]) + (kept[1] is not None)),
        )
        faces = (face for face, count in zip(Face, counts, strict=True) for _ in range(count))
        return Roll(tuple(faces), box)

    def _choices(self) -> Iterator[tuple[Counts, Face | None]]:
        roll = self._fighter.roll or Roll(())
        swords, shields, bags = (range(count + 1) for count in _counts(roll))
        return product(product(swords, shields, bags), dict.fromkeys((roll.box, None)))

    def _worth(self, counts: Counts, box: Face | None) -> int:
        sides = self._rules.box_sides
        landings = sides if self._fighter.box and box is None else (box,) * len(sides)
        # Each kept die counts as if it had been thrown, so that all sums are over as many ways.
        unthrown: int = len(self._rules.die_sides) ** sum(counts)
        return sum(self._sums[landing][counts] for landing in landings) * unthrown


def ways_to_land(fighter: Fighter, rules: Rules) -> int:
    return int(len(rules.die_sides) ** fighter.dice) * len(rules.box_sides)


def _sums(fighter: Fighter, rules: Rules, payoff: Payoff, box: Face | None) -> dict[Counts, int]:
    box_swords, box_shields, box_bags = (rules.box_value * (box is face) for face in Face)
    sums = {
        (swords, shields, bags): payoff(
            (swords + box_swords) * fighter.attack,
            (shields + box_shields) * fighter.defense,
            (bags + box_bags) * fighter.gold,
        )
        for swords, shields, bags in _hands_of(fighter.dice)
    }
    sword_sides, shield_sides, bag_sides = (rules.die_sides.count(face) for face in Face)
    for kept in reversed(range(fighter.dice)):
        for swords, shields, bags in _hands_of(kept):
            sums[swords, shields, bags] = (
                sword_sides * sums[swords + 1, shields, bags]
                + shield_sides * sums[swords, shields + 1, bags]
                + bag_sides * sums[swords, shields, bags + 1]
            )
    return sums


def _hands_of(dice: int) -> Iterator[Counts]:
    for swords in range(dice + 1):
        for shields in range(dice + 1 - swords):
            yield swords, shields, dice - swords - shields


def _counts(roll: Roll) -> Counts:
    swords, shields, bags = (roll.faces.count(face) for face in Face)
    return swords, shields, bags
