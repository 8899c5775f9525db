"""What a dice notation means."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.free_roll.dice import DieType

MOST_DICE = 100

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True, slots=True)
class Threshold:
    comparison: str
    number: int

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"

    def met_by(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice that are judged together, such as the `4d6kh3` of `4d6kh3+2`."""

    count: int
    die: DieType
    factor: int = 1
    """Negative where the pool is subtracted."""
    explodes: bool = False
    drops_lowest: int = 0
    drops_highest: int = 0
    success: Threshold | None = None
    symbol: str | None = None
    """Counts the dice that show it, instead of adding up numbers."""

    def __str__(self) -> str:
        """Without its sign."""
        kept = self.count - self.drops_lowest - self.drops_highest
        parts = (
            (True, f"{self.count}{self.die.name}"),
            (self.explodes, "!"),
            (self.drops_lowest, f"kh{kept}"),
            (self.drops_highest, f"kl{kept}"),
            (self.success, str(self.success)),
            (self.symbol, f"={self.symbol}"),
            (abs(self.factor) != 1, f"*{abs(self.factor)}"),
        )
        return "".join(part for present, part in parts if present)

    def values_of(self, faces: Sequence[str]) -> list[int]:
        """One for each die whose throws are all made."""
        if self.symbol:
            return [int(face == self.symbol) for face in faces]
        step = self.die.throws
        starts = range(0, len(faces) - step + 1, step)
        return [self.die.value_of(faces[start : start + step]) for start in starts]

    def still_to_throw(self, faces: Sequence[str]) -> int:
        """How many real dice its next throw has, after these."""
        extra = self.values_of(faces).count(self.die.values[-1]) if self.explodes else 0
        missing = min(self.count + extra, MOST_DICE) * self.die.throws - len(faces)
        return missing if self.die.throws == 1 else min(missing, 1)


@dataclass(frozen=True, slots=True)
class Formula:
    pools: tuple[Pool, ...]
    modifier: int = 0
    target: Threshold | None = None
    """What the total must be for the roll to succeed."""

    def __str__(self) -> str:
        """The usual spelling, which reads back as the same formula."""
        terms = "".join(f"{'-' if pool.factor < 0 else '+'}{pool}" for pool in self.pools)
        modifier = f"{self.modifier:+}" if self.modifier else ""
        target = f" vs {str(self.target).removeprefix('>=')}" if self.target else ""
        return terms.removeprefix("+") + modifier + target

    @property
    def counts_successes(self) -> bool:
        return all(pool.success or pool.symbol for pool in self.pools)
