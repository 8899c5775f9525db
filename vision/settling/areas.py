"""Parts of the picture, given as shares of it so that they outlast a change of resolution."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from vision.dice import Box

Pixel = TypeVar("Pixel", bound=np.generic)


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def in_pixels(self, picture: NDArray[Pixel]) -> Box:
        height, width = picture.shape[:2]
        return Box(self.left * width, self.top * height, self.right * width, self.bottom * height)

    def of(self, picture: NDArray[Pixel]) -> NDArray[Pixel]:
        return cut(picture, self.in_pixels(picture))


WHOLE_PICTURE = Area(0, 0, 1, 1)


def cut(picture: NDArray[Pixel], box: Box) -> NDArray[Pixel]:
    """A view of what lies in both the box and the picture."""
    rows = slice(max(0, int(box.top)), max(0, math.ceil(box.bottom)))
    columns = slice(max(0, int(box.left)), max(0, math.ceil(box.right)))
    return picture[rows, columns]


def grown(box: Box, factor: float) -> Box:
    x, y = box.centre
    across, down = box.width * factor / 2, box.height * factor / 2
    return Box(x - across, y - down, x + across, y + down)


def scaled(box: Box, factor: float) -> Box:
    return Box(*(edge * factor for edge in box))


def shifted(box: Box, across: float, down: float) -> Box:
    return Box(box.left + across, box.top + down, box.right + across, box.bottom + down)


def apart(one: Box, other: Box) -> float:
    """The distance between two dice, in widths of the smaller."""
    return math.dist(one.centre, other.centre) / max(1.0, min(one.size, other.size))
