"""Exactly what a board is told to light."""

from dataclasses import dataclass
from enum import StrEnum

Pixel = tuple[int, int, int]


class Display(StrEnum):
    NONE = "none"
    TM1637 = "tm1637"
    MAX7219 = "max7219"

    @property
    def digits(self) -> int:
        return {Display.NONE: 0, Display.TM1637: 4, Display.MAX7219: 8}[self]


MOST_DISPLAYS = 8


@dataclass(frozen=True)
class Picture:
    """`readouts` has a byte for each digit: segments A to G in bits 0 to 6, then the dot."""

    pixels: tuple[Pixel, ...]
    display: Display = Display.NONE
    readouts: tuple[bytes, ...] = ()
    dimmed_for_current: bool = False

    @property
    def rgb(self) -> bytes:
        return bytes(channel for pixel in self.pixels for channel in pixel)
