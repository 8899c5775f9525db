"""The moves of Sinister 6."""

from typing import Annotated, Literal

from pydantic import Field

from dicekeeper.engine.data import Whole, Word
from dicekeeper.engine.moves import Move
from dicekeeper.engine.sinister_six.sheet import Ability

MOST_FACES = 120


class Roll(Move):
    type: Literal["roll"] = "roll"
    faces: Annotated[tuple[Word, ...], Field(max_length=MOST_FACES)]


class Choose(Move):
    """The hero takes the die that shows `face`, and the other goes to its villain."""

    type: Literal["choose"] = "choose"
    face: Whole


class Assign(Move):
    type: Literal["assign"] = "assign"
    combat: Whole
    suit: Whole
    city: Whole


class Discard(Move):
    type: Literal["discard"] = "discard"
    villain: Whole


class Fight(Move):
    type: Literal["fight"] = "fight"
    villain: Whole
    level: Whole


class Improve(Move):
    type: Literal["improve"] = "improve"
    ability: Ability


class Explore(Move):
    type: Literal["explore"] = "explore"


class Done(Move):
    """Ends the actions. The siege and the rest follow."""

    type: Literal["done"] = "done"
