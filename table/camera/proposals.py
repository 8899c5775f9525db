"""A roll as the camera would enter it, die by die, with whatever it is unsure of."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from typing import NamedTuple, TypeAlias

from engine.rolls import ExpectedRoll, Handful, Rolled, numbered
from table.camera.choosing import Choice, Doubt
from table.sightings import LARGE, Sighting
from vision.dice import SIDES, UNKNOWN, Die
from vision.frames import Frame
from vision.settling import Lying, Throw

Told: TypeAlias = Mapping[int, str | None]
"""The faces that players gave, by slot. None takes a die out of the roll."""


class Scored(NamedTuple):
    """What a die counted as in the roll before."""

    face: str
    told: bool


@dataclass(frozen=True)
class Slot:
    number: int
    """The die's identity, or below 0 for a die that was not seen."""
    rolled: Rolled
    """In the game's own faces."""
    sure: bool
    choices: tuple[str, ...]
    """The likeliest first."""
    die: Die | None = field(default=None, compare=False)
    told: bool = False


@dataclass(frozen=True)
class Proposal:
    expected: ExpectedRoll
    slots: tuple[Slot, ...]
    """From left to right, and then those that were not seen."""
    doubt: Doubt | None
    frame: Frame = field(compare=False)

    @property
    def player(self) -> int:
        return self.expected.player

    @property
    def seen(self) -> int:
        return sum(slot.die is not None for slot in self.slots)

    @property
    def fits(self) -> bool:
        return self.expected.count in (None, self.seen)

    @property
    def surplus(self) -> int:
        return len(self.slots) - (self.expected.count or len(self.slots))

    @property
    def complete(self) -> bool:
        return bool(self.slots) and not self.surplus and all(slot.sure for slot in self.slots)

    @property
    def dice(self) -> tuple[Rolled, ...]:
        return tuple(slot.rolled for slot in self.slots)

    @property
    def sighting(self) -> Sighting:
        return Sighting(self.frame.image, tuple(slot.die for slot in self.slots if slot.die))


def propose(
    expected: ExpectedRoll, choice: Choice, throw: Throw, told: Told, scored: Mapping[int, Scored]
) -> Proposal:
    """`scored` holds this player's last roll, by identity."""
    dice = [each for each in choice.dice if told.get(each.identity, True)]
    dice.sort(key=lambda each: each.die.box)
    slots = [_slot(expected, each, dice) for each in dice]
    if expected.again:
        fresh = {each.identity for each in throw.fresh}
        unturned = {identity: was for identity, was in scored.items() if identity not in fresh}
        slots = _checked_against_the_last_roll(expected, slots, unturned)
        slots = _checked_against_the_game(expected, slots, fresh)
    slots += _unseen(expected, slots)
    slots = [_as_told(slot, told.get(slot.number)) for slot in slots]
    same = Counter(slot.rolled for slot in slots) == Counter(expected.lying)
    return Proposal(expected, tuple(slots), Doubt.SAME if same else choice.doubt, throw.frame)


def _slot(expected: ExpectedRoll, lying: Lying, among: Sequence[Lying]) -> Slot:
    die, handfuls = lying.die, expected.handfuls
    others = [each.die.box.size for each in among if each is not lying] or [die.box.size]
    large = any(each.large for each in handfuls) and die.box.size > LARGE * median(others)
    alike = [each for each in handfuls if (each.kind, each.large) == (die.kind, large)] or handfuls
    meanings = {face: meant for each in alike for face, meant in each.stand_ins.items()}
    likely = [meanings.get(face, face) for face in (die.face, *(g.face for g in die.guesses))]
    possible = [face for each in alike for face in each.faces] or [
        face for face in (*likely, *numbered(SIDES[die.kind])) if face != UNKNOWN
    ]
    choices = tuple(dict.fromkeys(face for face in (*likely, *possible) if face in possible))
    rolled = Rolled(choices[0], die.kind, large)
    return Slot(lying.identity, rolled, die.sure and likely[0] in choices, choices, die)


def _checked_against_the_last_roll(
    expected: ExpectedRoll, slots: Sequence[Slot], scored: Mapping[int, Scored]
) -> list[Slot]:
    """A kept die is not asked about twice, unless that roll has been corrected since."""
    corrected = Counter(each.face for each in scored.values())
    corrected -= Counter(each.face for each in expected.lying)

    def checked(slot: Slot) -> Slot:
        if (before := scored.get(slot.number)) is None:
            return slot
        if before.face in corrected:
            return replace(slot, sure=False)
        if slot.sure and slot.rolled.face != before.face and not before.told:
            return replace(slot, sure=False)
        return replace(_as_told(slot, before.face), told=before.told)

    return [checked(slot) for slot in slots]


def _checked_against_the_game(
    expected: ExpectedRoll, slots: Sequence[Slot], fresh: Collection[int]
) -> list[Slot]:
    """Kept dice can show only what was rolled, even if that roll was entered by hand."""
    kept = [slot for slot in slots if slot.number not in fresh]
    never_rolled = Counter(slot.rolled.face for slot in kept if slot.sure)
    never_rolled -= Counter(each.face for each in expected.lying)
    return [
        replace(slot, sure=False) if slot in kept and slot.rolled.face in never_rolled else slot
        for slot in slots
    ]


def _unseen(expected: ExpectedRoll, slots: Sequence[Slot]) -> list[Slot]:
    missing = max(0, (expected.count or 0) - len(slots))
    handfuls = list(_wanting(expected.handfuls, slots))[:missing]
    return [
        Slot(-place, Rolled(UNKNOWN, each.kind, each.large), False, each.faces)
        for place, each in enumerate(handfuls, 1)
    ]


def _wanting(handfuls: Sequence[Handful], slots: Sequence[Slot]) -> Iterator[Handful]:
    """A handful once for each die that it lacks, the large ones first."""
    there = Counter((slot.rolled.kind, slot.rolled.large) for slot in slots)
    for handful in sorted(handfuls, key=lambda each: not each.large):
        found = min(handful.count, there[handful.kind, handful.large])
        there[handful.kind, handful.large] -= found
        yield from [handful] * (handful.count - found)


def _as_told(slot: Slot, face: str | None) -> Slot:
    if face is None:
        return slot
    return replace(slot, rolled=replace(slot.rolled, face=face), sure=True, told=True)
