"""The numbers of the game, and the house rulings that a table may switch."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from dicekeeper.engine.data import Data, Whole, plain_word
from dicekeeper.engine.dice_fights.state import Face, Fighter, Item
from dicekeeper.engine.options import Option, Options
from dicekeeper.engine.text import Text


class Level(StrEnum):
    EASY = "easy"
    STRONG = "strong"


PIPS = {
    "1": Face.SWORD,
    "2": Face.SWORD,
    "3": Face.SHIELD,
    "4": Face.SHIELD,
    "5": Face.BAG,
    "6": Face.BAG,
}

Amount = Annotated[Whole, Field(ge=1, le=999)]
Stock = Annotated[Whole, Field(ge=0, le=100)]
Sides = Annotated[
    tuple[Annotated[Face, BeforeValidator(plain_word)], ...], Field(min_length=6, max_length=6)
]


class Prices(Data):
    die: Amount = 3
    defense: Amount = 7
    attack: Amount = 9
    gold: Amount = 12
    box: Amount = 30


class Rules(Data):
    life: Amount = 20
    dice: Annotated[Whole, Field(ge=1, le=20)] = 5
    bank_limit: Amount = 30
    multiplier_limit: Annotated[Whole, Field(ge=1, le=10)] = 4
    box_value: Amount = 10
    prices: Prices = Prices()
    white_dice_per_set: Stock = 20
    boxes_per_set: Stock = 1
    die_sides: Sides = tuple(PIPS.values())
    box_sides: Sides = tuple(PIPS.values())

    @model_validator(mode="after")
    def _every_symbol_can_come_up(self) -> Self:
        if set(self.die_sides) != set(Face) or set(self.box_sides) != set(Face):
            raise ValueError(Text("the dice and the box each need a sword, a shield and a bag"))
        return self


class Rerolls(StrEnum):
    OPEN = "open"
    STRICT = "strict"
    IN_TURN = "in-turn"


class HouseRules(Options):
    rerolls: Annotated[
        Rerolls,
        Option(
            Text("How you throw"),
            choices={
                Rerolls.OPEN: Text("All at once"),
                Rerolls.IN_TURN: Text("In turn, sharing one tray"),
                Rerolls.STRICT: Text("All at once, declaring re-rolls in secret"),
            },
            ruling="DF-14",
            prominent=True,
        ),
    ] = Rerolls.OPEN
    pip_dice: Annotated[
        bool,
        Option(Text("Ordinary dice count: 1–2 sword, 3–4 shield, 5–6 bag"), ruling="DF-4"),
    ] = True
    bank_cap: Annotated[
        bool, Option(Text("The bank holds no more than its die can show"), ruling="DF-6")
    ] = True
    one_purchase: Annotated[bool, Option(Text("Only one purchase a round"), ruling="DF-8")] = False
    defend_each: Annotated[
        bool, Option(Text("Shields count in full against each attacker"), ruling="DF-10")
    ] = False
    sudden_death: Annotated[
        bool, Option(Text("Instead of a draw, fight on from 1 life each"), ruling="DF-11")
    ] = False
    computers: dict[Whole, Annotated[Level, BeforeValidator(plain_word)]] = Field(
        default_factory=dict
    )
    """The seats that the computer plays, and how well."""


@dataclass(frozen=True, slots=True)
class Match:
    """What stays the same from the first roll to the last."""

    names: tuple[str, ...]
    options: HouseRules
    rules: Rules

    @property
    def sets(self) -> int:
        """A boxed set serves two players (DF-9)."""
        return (len(self.names) + 1) // 2

    def price(self, item: Item) -> int:
        price: int = getattr(self.rules.prices, item)
        return price

    def strength(self, fighter: Fighter, face: Face) -> int:
        if fighter.roll is None:
            return 0
        from_box = self.rules.box_value if fighter.roll.box is face else 0
        return (fighter.roll.faces.count(face) + from_box) * fighter.multiplier(face)
