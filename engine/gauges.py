"""The totals that a game shows on any display."""

from dataclasses import dataclass

from dicekeeper.engine.text import Text


@dataclass(frozen=True, slots=True)
class Gauge:
    player: int
    name: str
    label: Text
    value: int
    """It may lie below 0 or above `maximum`."""
    maximum: int
    colour: str
    """red, orange, yellow, green, blue, purple, pink or white."""
    minor: bool = False
    """A small count, such as a multiplier, that reads better as pips than as a bar."""
    adjustable: bool = True
    """The game takes an `Override` of it."""
