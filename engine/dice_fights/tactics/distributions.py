"""The totals that unthrown dice can reach. Outcomes are counted, so nothing is rounded."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from dicekeeper.engine.dice_fights.rules import Rules
from dicekeeper.engine.dice_fights.state import Face, Fighter, Roll


@dataclass(frozen=True)
class Distribution:
    """The number of equally likely ways in which each value comes about."""

    ways: Mapping[int, int]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self.ways.items())

    def __add__(self, other: "Distribution") -> "Distribution":
        sums: Counter[int] = Counter()
        for value, ways in self:
            for more, other_ways in other:
                sums[value + more] += ways * other_ways
        return Distribution(sums)

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def map(self, change: Callable[[int], int]) -> "Distribution":
        changed: Counter[int] = Counter()
        for value, ways in self:
            changed[change(value)] += ways
        return Distribution(changed)

    def mean(self, score: Callable[[int], int | Fraction]) -> Fraction:
        return Fraction(sum(score(value) * ways for value, ways in self), self.total)


def certainly(value: int) -> Distribution:
    return Distribution({value: 1})


@dataclass(frozen=True, slots=True)
class Hand:
    """The dice that stay as they lie. The rest of their owner's are about to be thrown."""

    owner: Fighter
    kept: Roll

    @classmethod
    def as_it_lies(cls, fighter: Fighter) -> "Hand":
        return cls(fighter, fighter.roll or Roll(()))

    @classmethod
    def going_for(cls, face: Face, fighter: Fighter) -> "Hand":
        """Every die that shows something else is thrown again."""
        roll = fighter.roll or Roll(())
        box = face if roll.box is face else None
        return cls(fighter, Roll((face,) * roll.faces.count(face), box))

    @property
    def thrown(self) -> int:
        return self.owner.dice - len(self.kept.faces)

    @property
    def box_thrown(self) -> bool:
        return self.owner.box and self.kept.box is None

    @property
    def picked_up(self) -> Roll:
        """As they lay."""
        roll = self.owner.roll or Roll(())
        faces = Counter(roll.faces) - Counter(self.kept.faces)
        return Roll(tuple(faces.elements()), roll.box if self.box_thrown else None)

    def strength(self, face: Face, rules: Rules) -> Distribution:
        lying = self.kept.faces.count(face) + rules.box_value * (self.kept.box is face)
        symbols = certainly(lying) + _hits(self.thrown, face, rules.die_sides)
        if self.box_thrown:
            symbols += _hits(1, face, rules.box_sides).map(lambda hit: hit * rules.box_value)
        times = self.owner.multiplier(face)
        return symbols.map(lambda count: count * times)


def _hits(dice: int, face: Face, sides: tuple[Face, ...]) -> Distribution:
    hit = sides.count(face)
    miss = len(sides) - hit
    return Distribution({n: comb(dice, n) * hit**n * miss ** (dice - n) for n in range(dice + 1)})
