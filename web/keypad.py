"""The dice and the keys with which a roll is typed in or corrected."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.rolls import ExpectedRoll, Handful, Rolled, numbered
from vision.dice import SIDES, SYMBOLS


@dataclass(frozen=True)
class Slot:
    die: Rolled
    """Its face is empty until one is chosen."""
    handful: int


@dataclass(frozen=True)
class Keypad:
    handfuls: tuple[Handful, ...]
    slots: tuple[Slot, ...]
    selected: int

    @property
    def complete(self) -> bool:
        return all(slot.die.face for slot in self.slots)

    @classmethod
    def for_entry(cls, expected: ExpectedRoll, read: Sequence[str] = ()) -> "Keypad":
        """Starts from what a photo showed, or else from the dice as they lie."""
        slots = _slots(expected.handfuls, read or [die.face for die in expected.lying])
        first_empty = next((place for place, slot in enumerate(slots) if not slot.die.face), 0)
        return cls(expected.handfuls, slots, first_empty)

    @classmethod
    def for_correction(
        cls, expected: ExpectedRoll, dice: Sequence[Rolled], selected: int
    ) -> "Keypad":
        handfuls = expected.handfuls or tuple(_any_like(die, dice) for die in dice)
        slots = _slots(handfuls, [die.face for die in dice])
        return cls(handfuls, slots, selected if 0 <= selected < len(slots) else 0)


def _slots(handfuls: Sequence[Handful], faces: Sequence[str]) -> tuple[Slot, ...]:
    given = iter(faces)
    return tuple(
        Slot(Rolled(_counted_as(handful, next(given, "")), handful.kind, handful.large), number)
        for number, handful in enumerate(handfuls)
        for _ in range(handful.count)
    )


def _counted_as(handful: Handful, face: str) -> str:
    meant = handful.stand_ins.get(face, face)
    return str(meant) if meant in handful.sides else ""


def _any_like(die: Rolled, roll: Sequence[Rolled]) -> Handful:
    """Where any dice will do, a die may show a number of its kind or any symbol in the roll."""
    symbols = [each.face for each in roll if not each.face.isdecimal()]
    if set(symbols) & set(SYMBOLS):
        symbols += SYMBOLS
    return Handful(
        1, die.kind, (*numbered(SIDES.get(die.kind, 6)), *symbols, die.face), large=die.large
    )
