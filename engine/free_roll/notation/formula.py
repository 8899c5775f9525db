"""What a dice notation means, and which real dice are thrown for it."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from dicekeeper.engine.rolls import BLANK, TENS, TENS_DIE, Rolled, numbered

Kind = Literal["d4", "d6", "d8", "d10", "d12", "d20", "d30", "d00"]
SIDES: dict[str, int] = {kind: int(kind[1:]) for kind in get_args(Kind) if kind != TENS_DIE}
SYMBOLS = ("sword", "shield", "bag")
LONGEST_NUMBER = 4
_FATE_FACES = {"minus": "1", "-": "1", BLANK: "3", "plus": "5", "+": "5"}


@dataclass(frozen=True, slots=True)
class DieType:
    name: str
    kind: str
    """The real die that is thrown for it."""
    values: range
    throws: int = 1
    """Two d10 look alike, so a d100's tens and units are thrown one after the other."""
    marked: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The faces of a die that is made for the purpose, and the number that each counts as."""

    @property
    def stand_ins(self) -> Mapping[str, str]:
        return {"0": "10"} if self.kind == "d10" else self.marked

    @property
    def faces(self) -> tuple[str, ...]:
        return numbered(SIDES[self.kind])

    def value_of(self, faces: Sequence[str]) -> int:
        if self.throws == 2:
            tens, units = map(int, faces)
            return percentile(10 * tens, units)
        faces_per_value = SIDES[self.kind] // len(self.values)
        return self.values[(int(faces[0]) - 1) // faces_per_value]


DIE_TYPES = {
    die.name.lower(): die
    for die in (
        DieType("d2", "d6", range(1, 3)),
        DieType("d3", "d6", range(1, 4)),
        *(DieType(kind, kind, range(1, sides + 1)) for kind, sides in SIDES.items()),
        DieType("d100", "d10", range(1, 101), throws=2),
        DieType("dF", "d6", range(-1, 2), marked=_FATE_FACES),
    )
}


def percentile(tens: int, units: int) -> int:
    """A d10's ten is its 0, and two zeros are 100."""
    return tens % 100 + units % 10 or 100


def number_on(face: str) -> int | None:
    """None for a symbol. Taught dice may show any number, 0 and −1 included."""
    digits = face[1:] if face.startswith(("+", "-")) else face
    return int(face) if digits.isdecimal() and len(digits) <= LONGEST_NUMBER else None


def kind_of(die: Rolled) -> str:
    """A tens die and a d10 have one shape, so the face says which it is. Both have a 10."""
    if die.kind not in ("d10", TENS_DIE) or die.face == "10":
        return die.kind
    return TENS_DIE if die.face in TENS else "d10" if die.face.isdecimal() else die.kind


def likely_kind(face: str) -> str:
    """For a face that was typed in alone: a d6 if it can be, else the smallest die that fits."""
    number = max(number_on(face) or 0, SIDES["d6"])
    return next((kind for kind, sides in SIDES.items() if number <= sides), "d6")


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
