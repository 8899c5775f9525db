"""The dice that a notation can name, and the real ones that are thrown for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from engine.rolls import BLANK, TENS, TENS_DIE, Rolled, numbered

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
