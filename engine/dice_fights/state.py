"""Everything that changes in a game."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Face(StrEnum):
    SWORD = "sword"
    SHIELD = "shield"
    BAG = "bag"


class Item(StrEnum):
    DIE = "die"
    DEFENSE = "defense"
    ATTACK = "attack"
    GOLD = "gold"
    BOX = "box"


class Phase(StrEnum):
    ROLL = "roll"
    DECLARE = "declare"
    REROLL = "reroll"
    TARGET = "target"
    SHOP = "shop"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Roll:
    faces: tuple[Face, ...]
    box: Face | None = None


@dataclass(frozen=True, slots=True)
class Tally:
    """What a round's fight came to for one player."""

    roll: Roll
    target: int
    attack: int
    defense: int
    damage: int
    income: int


@dataclass(frozen=True, slots=True)
class Fighter:
    life: int
    dice: int
    bank: int = 0
    attack: int = 1
    defense: int = 1
    gold: int = 1
    box: bool = False
    out: bool = False
    roll: Roll | None = None
    ready: bool = False
    """Has done what the present phase asks."""
    kept: Roll | None = None
    """The dice that stay put, where re-rolls are declared first."""
    target: int | None = None
    last_fight: Tally | None = None

    def multiplier(self, face: Face) -> int:
        return {Face.SWORD: self.attack, Face.SHIELD: self.defense, Face.BAG: self.gold}[face]


@dataclass(frozen=True, slots=True)
class State:
    players: tuple[Fighter, ...]
    round: int = 1
    phase: Phase = Phase.ROLL
    winners: tuple[int, ...] | None = None
    starter: int = 0
    """Who throws first this round, where all share one tray."""

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(seat for seat, fighter in enumerate(self.players) if not fighter.out)

    @property
    def undecided(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.standing if not self.players[seat].ready)

    def with_fighter(self, seat: int, fighter: Fighter) -> "State":
        return replace(self, players=(*self.players[:seat], fighter, *self.players[seat + 1 :]))

    def entering(self, phase: Phase) -> "State":
        players = tuple(replace(fighter, ready=False) for fighter in self.players)
        return replace(self, phase=phase, players=players)
