"""How a free table is set up."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from dicekeeper.engine.data import Data
from dicekeeper.engine.options import Option, Options
from dicekeeper.engine.record import MAX_NAME_LENGTH
from dicekeeper.engine.text import Text

MOST_COUNTERS = 8
_COUNTER = re.compile(r"(.*?)(?:[ :=]+(-?\d{1,6}))?")


class Turns(StrEnum):
    NONE = "none"
    EACH_ROLL = "each-roll"
    BY_TAP = "by-tap"


def listed_counters(typed: str) -> list[tuple[str, int]]:
    """ "Life 20, Gold" is Life at 20 and Gold at 0."""
    entries = (" ".join(entry.split()) for entry in re.split(r"[,;\n]", typed))
    matches = (_COUNTER.fullmatch(entry) for entry in entries if entry)
    return [(match[1], int(match[2] or 0)) for match in matches if match]


def _usable(typed: str) -> str:
    names = [name.lower() for name, _ in listed_counters(typed)]
    if len(names) > MOST_COUNTERS:
        raise ValueError(Text("give at most {limit}", limit=MOST_COUNTERS))
    named = (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable() for name in names)
    if len(set(names)) < len(names) or not all(named) or any(map(str.isdecimal, names)):
        raise ValueError(Text("give each counter a short name of its own, as in Life 20, Gold 0"))
    return typed


class SetUp(Options):
    turns: Annotated[
        Turns,
        Option(
            Text("Whose throw is it?"),
            choices={
                Turns.NONE: Text("Anyone’s, at any time"),
                Turns.EACH_ROLL: Text("In turn: the dice pass on after each roll"),
                Turns.BY_TAP: Text("In turn: the next player taps to take the dice"),
            },
            prominent=True,
        ),
    ] = Turns.NONE
    counters: Annotated[
        str,
        Field(max_length=400),
        AfterValidator(_usable),
        Option(Text("Counters for everyone, such as: Life 20, Gold 0"), prominent=True),
    ] = ""


class NoRules(Data):
    """A free table has no rule data."""
