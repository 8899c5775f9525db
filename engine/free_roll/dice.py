"""The dice that a notation can name, and the real ones that are thrown for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from engine.rolls import numbered

Kind = Literal["d4", "d6", "d8", "d10", "d12", "d20", "d30"]
SIDES: dict[str, int] = {kind: int(kind[1:]) for kind in get_args(Kind)}
SYMBOLS = ("sword", "shield", "bag")
LONGEST_NUMBER = 4


@dataclass(frozen=True, slots=True)
class DieType:
    name: str
    kind: str
    """The real die that is thrown for it."""
    values: range
    throws: int = 1
    """Two d10 look alike, so a d100's tens and units are thrown one after the other."""

    @property
    def faces(self) -> tuple[str, ...]:
        return numbered(SIDES[self.kind])

    def value_of(self, faces: Sequence[str]) -> int:
        if self.throws == 2:
            tens, units = (int(face) % 10 for face in faces)
            return 10 * tens + units or 100
        faces_per_value = SIDES[self.kind] // len(self.values)
        return self.values[(int(faces[0]) - 1) // faces_per_value]


DIE_TYPES = {
    die.name.lower(): die
    for die in (
        DieType("d2", "d6", range(1, 3)),
        DieType("d3", "d6", range(1, 4)),
        *(DieType(kind, kind, range(1, sides + 1)) for kind, sides in SIDES.items()),
        DieType("d100", "d10", range(1, 101), throws=2),
        DieType("dF", "d6", range(-1, 2)),
    )
}


def number_on(face: str) -> int | None:
    """None for a symbol. Taught dice may show any number, 0 and −1 included."""
    digits = face[1:] if face.startswith(("+", "-")) else face
    return int(face) if digits.isdecimal() and len(digits) <= LONGEST_NUMBER else None


def likely_kind(face: str) -> str:
    """For a face that was typed in alone: a d6 if it can be, else the smallest die that fits."""
    number = max(number_on(face) or 0, SIDES["d6"])
    return next((kind for kind, sides in SIDES.items() if number <= sides), "d6")
