"""What the lights are asked to show, in terms that fit any game."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Gauge:
    value: int
    maximum: int
    colour: str
    minor: bool = False
    """A small count, such as a multiplier, that is shown as beads and not as a bar."""


class Standing(Enum):
    PLAYING = auto()
    TO_ACT = auto()
    OUT = auto()
    WINNER = auto()


@dataclass(frozen=True)
class Seat:
    """One player's gauges, the most important first."""

    gauges: tuple[Gauge, ...]
    standing: Standing = Standing.PLAYING


Scene = tuple[Seat, ...]
"""Every seat in the players' order; empty when there is no game."""
