"""The pencil marks on the sheet, and the dice that lie on it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from dicekeeper.engine.sinister_six.sheet import FIRST_CITY_BOX, NUMBERS, Ability, Area

HERO = 0
"""The only seat."""


class Phase(StrEnum):
    """The first four are the steps of Preparation. Siege and Rest need no decision."""

    ROLL = "roll"
    CHOOSE = "choose"
    ASSIGN = "assign"
    DISCARD = "discard"
    ACTIONS = "actions"
    OVER = "over"


class Ending(StrEnum):
    WON = "won"
    EXHAUSTED = "exhausted"
    HUNTED = "hunted"


class Mark(StrEnum):
    DORMANT = "dormant"
    ACTIVE = "active"
    CROSSED = "crossed"


class Place(NamedTuple):
    """Names an action box."""

    villain: int
    level: int


@dataclass(frozen=True, slots=True)
class Track:
    """A row of boxes. Gaining slashes one, spending makes that a cross, and none is used twice."""

    capacity: int
    gained: int
    spent: int = 0

    @property
    def available(self) -> int:
        return self.gained - self.spent

    def gaining(self, amount: int) -> "Track":
        return Track(self.capacity, min(self.capacity, self.gained + amount), self.spent)

    def spending(self, amount: int) -> "Track":
        return Track(self.capacity, self.gained, min(self.gained, self.spent + amount))


@dataclass(frozen=True, slots=True)
class VillainState:
    level: int = 0
    crossed: tuple[int, ...] = ()

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(level for level in range(1, self.level + 1) if level not in self.crossed)

    def mark(self, level: int) -> Mark:
        if level in self.crossed:
            return Mark.CROSSED
        return Mark.ACTIVE if level <= self.level else Mark.DORMANT


@dataclass(frozen=True, slots=True)
class Budgets:
    """The hero's three dice, as far as they have been turned down."""

    combat: int = 0
    suit: int = 0
    city: int = 0

    def __getitem__(self, area: Area) -> int:
        value: int = getattr(self, area)
        return value


@dataclass(frozen=True, slots=True)
class State:
    strength: Track
    combat: Track
    suit: Track
    toughness: int = 0
    agility: int = 0
    cobweb: int = 0
    city: int = FIRST_CITY_BOX
    villains: tuple[VillainState, ...] = (VillainState(),) * len(NUMBERS)
    round: int = 1
    phase: Phase = Phase.ROLL
    pair: tuple[int, ...] = ()
    """Just thrown, and not yet split."""
    hero_dice: tuple[int, ...] = ()
    villain_dice: tuple[int, ...] = ()
    budgets: Budgets | None = None
    ending: Ending | None = None

    @property
    def active_boxes(self) -> tuple[Place, ...]:
        foes = zip(NUMBERS, self.villains, strict=True)
        return tuple(Place(number, level) for number, foe in foes for level in foe.active)

    def level_of(self, ability: Ability) -> int:
        level: int = getattr(self, ability)
        return level

    def foe(self, number: int) -> VillainState:
        return self.villains[number - 1]

    def with_foe(self, number: int, foe: VillainState) -> "State":
        return replace(self, villains=(*self.villains[: number - 1], foe, *self.villains[number:]))
