"""The moves of Dice Fights."""

from typing import Annotated, Literal

from pydantic import Field

from dicekeeper.engine.data import Whole, Word
from dicekeeper.engine.dice_fights.state import Item
from dicekeeper.engine.moves import Move

MOST_DICE = 500


class Throw(Move):
    faces: Annotated[tuple[Word, ...], Field(max_length=MOST_DICE)]
    box: Word | None = None


class FirstRoll(Throw):
    type: Literal["roll"] = "roll"


class Reroll(Throw):
    """Gives the whole field as it lies afterwards."""

    type: Literal["reroll"] = "reroll"


class Declare(Move):
    """Names the dice that will be thrown again, where re-rolls are declared first."""

    type: Literal["declare"] = "declare"
    faces: Annotated[tuple[Word, ...], Field(max_length=MOST_DICE)] = ()
    box: bool = False


class Keep(Move):
    type: Literal["keep"] = "keep"


class Target(Move):
    type: Literal["target"] = "target"
    target: Whole


class Buy(Move):
    type: Literal["buy"] = "buy"
    item: Item


class Done(Move):
    type: Literal["done"] = "done"
