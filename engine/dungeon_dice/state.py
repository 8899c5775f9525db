"""Everything that changes in a game. A die is held by its name, so names may repeat."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from dicekeeper.engine.dungeon_dice.packs.dice import Kind
from dicekeeper.engine.dungeon_dice.tasks import Deal, Task
from dicekeeper.engine.dungeon_dice.terms import Ability, Reward, Side, Trophy

T = TypeVar("T")


def without(items: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """Takes one away for each in `taken` that is there."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return tuple(left)


class Phase(StrEnum):
    DEAL = "deal"
    FIRST_PLAYER = "first-player"
    MULLIGAN = "mulligan"
    TURN = "turn"
    ENCOUNTER = "encounter"
    BEFORE_COMBAT = "before-combat"
    COMBAT = "combat"
    VICTORY = "victory"
    TURN_END = "turn-end"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Prize:
    die: str
    trophy: Trophy


@dataclass(frozen=True, slots=True)
class Hero:
    level: int = 1
    wounds: int = 0
    equipped: tuple[str, ...] = ()
    carried: tuple[str, ...] = ()
    """Spare equipment, one-use dice and class dice."""
    thrown: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()
    """Daggers thrown into the fights of others."""
    trophies: tuple[Prize, ...] = ()
    active_class: str | None = None
    class_this_round: str | None = None
    """The class that the hero has benefited from since their turn began."""
    extra_fame: int = 0
    """Given or taken by hand."""
    start_roll: int | None = None

    @property
    def at_hand(self) -> tuple[str, ...]:
        return self.equipped + self.carried

    @property
    def dice(self) -> tuple[str, ...]:
        return self.at_hand + self.thrown + self.locked


class Role(StrEnum):
    MONSTER = "monster"
    BLACK = "black"
    GREEN = "green"
    GEAR = "gear"
    CLASS = "class"
    THROWN = "thrown"
    ONE_USE = "one-use"
    SPELL = "spell"
    SUMMONED = "summoned"


@dataclass(frozen=True, slots=True)
class FightDie:
    role: Role
    side: Side
    owner: int | None = None
    name: str | None = None
    """The pack's name for it, or a spell's."""
    number: int | None = None
    """None until it is rolled."""
    symbols: tuple[Ability, ...] = ()
    used: tuple[Ability, ...] = ()
    """Outlasts a re-roll: a die's ability works once in a roll-off."""
    waived: tuple[Ability, ...] = ()
    """Left to the table, so the referee gives them no effect."""
    potion: bool = False
    removed: bool = False
    """Taken out by hand."""

    @property
    def unused(self) -> tuple[Ability, ...]:
        return without(self.symbols, self.used)

    @property
    def in_force(self) -> tuple[Ability, ...]:
        """Used, and still showing."""
        return without(self.symbols, self.unused + self.waived)


@dataclass(frozen=True, slots=True)
class Assistant:
    seat: int
    deal: Deal | None = None
    charmed_by: int | None = None
    own_gear: tuple[str, ...] = ()
    """What a charmed hero had equipped, and takes up again afterwards."""
    rescuer: bool = False


@dataclass(frozen=True, slots=True)
class Spent:
    """One use of an ability that belongs to an item and not to a face."""

    seat: int
    ability: Ability


@dataclass(frozen=True, slots=True)
class Fight:
    hero: int
    monster: str
    level: int
    reward: Reward
    trophy: Trophy | None
    dice: tuple[FightDie, ...]
    """The monster's own die comes first. A die keeps its place for a whole roll-off."""
    assistants: tuple[Assistant, ...] = ()
    dismissed: bool = False
    """An assistant was charmed away, so no other may join."""
    spent: tuple[Spent, ...] = ()
    stage: int = 0
    """How many of the pack's stages have begun."""
    asking: tuple[int, ...] = ()
    """Who has yet to pass, in order."""
    refused_rescue: tuple[int, ...] = ()
    wins: int = 0
    retried: bool = False
    potions: int = 0
    """Bonus rewards earned so far."""
    heroes_bonus: int = 0
    monster_bonus: int = 0
    trophy_to: int | None = None
    winner: Side | None = None
    levels: tuple[int, ...] = ()
    """The party's levels when the fight was decided, so that its sums stay as they were."""

    @property
    def party(self) -> tuple[int, ...]:
        return (self.hero, *(assistant.seat for assistant in self.assistants))

    @property
    def deals(self) -> tuple[Deal, ...]:
        return tuple(assistant.deal for assistant in self.assistants if assistant.deal)

    def assistant(self, seat: int) -> Assistant | None:
        return next((each for each in self.assistants if each.seat == seat), None)


@dataclass(frozen=True, slots=True)
class State:
    players: tuple[Hero, ...]
    bags: tuple[str, ...]
    """All four on-screen bags together. Real bags are not followed."""
    tasks: tuple[Task, ...] = ()
    phase: Phase = Phase.DEAL
    turn: int = 0
    active: int = 0
    out: tuple[str, ...] = ()
    """Dice on the table, which go back to their bags when the turn or the mulligan ends."""
    fight: Fight | None = None
    last_fight: Fight | None = None
    learned: tuple[tuple[str, Kind], ...] = ()
    winners: tuple[int, ...] | None = None
