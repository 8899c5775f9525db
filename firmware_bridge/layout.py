"""How one strip lies on the table, and how much light and current it may use."""

from enum import Enum, auto
from itertools import pairwise
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from dicekeeper.firmware_bridge.scene import Display

MOST_LEDS = 1000
MOST_SEATS = 16
# Any dimmer, and the last point of life would round to a dark LED.
LEAST_BRIGHTNESS = 5
MOST_MILLIAMPS = 60_000
DARK_LED_MILLIAMPS = 1
# A USB 2 port gives 500 mA, and the board itself needs up to 100 of them.
USB_MILLIAMPS = 400
LEAST_MILLIAMPS_FOR_LIGHT = 50


class LayoutFault(Enum):
    """Raised inside a ValueError, for the caller to put into its user's language."""

    TOO_LITTLE_CURRENT = auto()
    HALF_PLACED = auto()
    PAST_THE_END = auto()
    OVERLAP = auto()


class Place(BaseModel):
    """A player's stretch of the strip. It runs backwards if `first` is beyond `last`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    player: int = Field(ge=0, lt=MOST_SEATS)
    first: int | None = Field(default=None, ge=0)
    last: int | None = Field(default=None, ge=0)

    @property
    def leds(self) -> range | None:
        if self.first is None or self.last is None:
            return None
        step = 1 if self.first <= self.last else -1
        return range(self.first, self.last + step, step)


class Layout(BaseModel):
    """Without `places`, all players share the strip evenly in their order."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    leds: int = Field(default=60, ge=1, le=MOST_LEDS)
    reverse: bool = False
    turn: int = Field(default=0, ge=0, lt=MOST_LEDS)
    places: tuple[Place, ...] = Field(default=(), max_length=MOST_SEATS)
    brightness: int = Field(default=25, ge=LEAST_BRIGHTNESS, le=100)
    milliamps: int = Field(default=USB_MILLIAMPS, ge=1, le=MOST_MILLIAMPS)
    display: Display = Display.NONE

    @model_validator(mode="after")
    def _has_current_to_spare(self) -> Self:
        if self.milliamps < self.leds * DARK_LED_MILLIAMPS + LEAST_MILLIAMPS_FOR_LIGHT:
            raise ValueError(LayoutFault.TOO_LITTLE_CURRENT)
        return self

    @model_validator(mode="after")
    def _places_fit(self) -> Self:
        ends = [end for place in self.places for end in (place.first, place.last)]
        given = [end for end in ends if end is not None]
        if given and len(given) < len(ends):
            raise ValueError(LayoutFault.HALF_PLACED)
        if given and max(given) >= self.leds:
            raise ValueError(LayoutFault.PAST_THE_END)
        spans = sorted(sorted(given[at : at + 2]) for at in range(0, len(given), 2))
        if any(earlier[1] >= later[0] for earlier, later in pairwise(spans)):
            raise ValueError(LayoutFault.OVERLAP)
        return self

    def stretches(self, players: int) -> list[tuple[int, range]]:
        """Each player who is shown here, with their LEDs from the start of their gauges."""
        places = self.places or [Place(player=player) for player in range(players)]
        seated = [place for place in places if place.player < players]
        # Everyone gets the same length, so that equal scores look equal.
        share = max(1, self.leds // max(1, len(seated)))
        starts = (max(nth, nth * self.leds // len(seated)) for nth in range(len(seated)))
        return [
            (place.player, place.leds or range(start, min(start + share, self.leds)))
            for place, start in zip(seated, starts, strict=True)
        ]

    def wired_at(self, led: int) -> int:
        """How far along the wire an LED is, given how it is counted at the table."""
        along = self.leds - 1 - led if self.reverse else led
        return (along + self.turn) % self.leds
