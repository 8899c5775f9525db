"""The house rulings that a table may switch."""

from dataclasses import dataclass
from typing import Annotated

from dicekeeper.engine.options import Option, Options
from dicekeeper.engine.sinister_six.sheet import Sheet
from dicekeeper.engine.text import Text


class HouseRules(Options):
    short_game: Annotated[
        bool,
        Option(
            Text("Short game: only the boxes activated so far must be crossed out"),
            ruling="SM-1",
            prominent=True,
        ),
    ] = False
    city_lasts: Annotated[
        bool, Option(Text("Your place in the city lasts from round to round"), ruling="SM-3")
    ] = False
    dice_stop_at_one: Annotated[
        bool, Option(Text("A die cannot be turned below 1"), ruling="SM-4")
    ] = False
    impact_in_siege: Annotated[
        bool, Option(Text("Impact from a die on a villain waits for the siege"), ruling="SM-5")
    ] = False
    overflow_hurts: Annotated[
        bool, Option(Text("A level past a villain’s fourth deals 1 damage"), ruling="SM-7")
    ] = False
    effect_per_die: Annotated[
        bool, Option(Text("Two dice on a villain double its effect"), ruling="SM-9")
    ] = False
    resistance_for_all: Annotated[
        bool, Option(Text("Extra resistance protects every villain"), ruling="SM-10")
    ] = False
    lowest_first: Annotated[
        bool, Option(Text("A villain’s lowest active box must be fought first"), ruling="SM-11")
    ] = False
    surcharge_in_points: Annotated[
        bool, Option(Text("Extra suit costs are paid in points, not from the die"), ruling="SM-12")
    ] = False


@dataclass(frozen=True, slots=True)
class Match:
    """What stays the same from the first roll to the last."""

    options: HouseRules
    sheet: Sheet
