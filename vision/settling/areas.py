"""Places on the table, and how the camera's picture lies over them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Box

Pixel = TypeVar("Pixel", bound=np.generic)


class Area(NamedTuple):
    """In shares of the picture as the camera was set up, so that it outlasts a change of size."""

    left: float
    top: float
    right: float
    bottom: float

    def bounds(self, pose: "Pose", size: tuple[int, int]) -> Box:
        """The part of a picture that shows it."""
        (width, height), far = size, 3
        across = (self.left or -far, self.right if self.right < 1 else far)
        down = (self.top or -far, self.bottom if self.bottom < 1 else far)
        corners = np.array([pose.point((x * width, y * height)) for x in across for y in down])
        return Box(*np.clip([corners.min(0), corners.max(0)], 0, size).ravel().tolist())

    def as_seen(self, pose: "Pose", size: tuple[int, int]) -> "Area":
        """Where it lies in the picture of a camera that has moved."""
        return Area(*np.divide(self.bounds(pose, size), size * 2).tolist())

    def share_in_view(self, pose: "Pose", size: tuple[int, int]) -> float:
        if pose == Pose():
            return 1
        box = pose.box(Box(*np.multiply(self, size * 2).tolist()))
        return box.shared_area(Box(0, 0, *size)) / box.area

    def holds(self, point: tuple[float, float], size: tuple[int, int]) -> bool:
        """An area that reaches the picture's edge goes on beyond it, for a camera that moves."""
        x, y = point[0] / size[0], point[1] / size[1]
        across = (self.left <= 0 or x >= self.left) and (self.right >= 1 or x < self.right)
        return across and (self.top <= 0 or y >= self.top) and (self.bottom >= 1 or y < self.bottom)


WHOLE_PICTURE = Area(0, 0, 1, 1)


@dataclass(frozen=True, slots=True)
class Pose:
    """Takes the table's coordinates to the picture's: `turn * point + shift`, as complex numbers.

    The table's coordinates are the pixels of the first picture.
    """

    turn: complex = 1
    """Rotation and zoom."""
    shift: complex = 0

    @classmethod
    def of_matrix(cls, matrix: NDArray[np.floating]) -> Self:
        return cls(complex(matrix[0, 0], matrix[1, 0]), complex(matrix[0, 2], matrix[1, 2]))

    @property
    def matrix(self) -> NDArray[np.float64]:
        turn, shift = self.turn, self.shift
        return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])

    @property
    def inverse(self) -> "Pose":
        return Pose(1 / self.turn, -self.shift / self.turn)

    def after(self, first: "Pose") -> "Pose":
        return Pose(self.turn * first.turn, self.turn * first.shift + self.shift)

    def scaled(self, factor: float) -> "Pose":
        """The same pose for pictures that are resized by this factor."""
        return Pose(self.turn, self.shift * factor)

    def point(self, point: tuple[float, float]) -> tuple[float, float]:
        moved = self.turn * complex(*point) + self.shift
        return moved.real, moved.imag

    def box(self, box: Box) -> Box:
        """It stays upright, as a die's box does."""
        if self.turn == 1 and self.shift == 0:
            return box
        zoom = abs(self.turn)
        return around(self.point(box.centre), zoom * box.width, zoom * box.height)

    def distance(self, other: "Pose", size: tuple[int, int]) -> float:
        """How far apart the two put a corner of the table at most, in pixels."""
        corners = (complex(x, y) for x in (0, size[0]) for y in (0, size[1]))
        return max(abs((self.turn - other.turn) * at + self.shift - other.shift) for at in corners)


def around(centre: tuple[float, float], width: float, height: float) -> Box:
    x, y = centre
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def grown(box: Box, factor: float) -> Box:
    return around(box.centre, factor * box.width, factor * box.height)


def scaled(box: Box, factor: float) -> Box:
    return Box(box.left * factor, box.top * factor, box.right * factor, box.bottom * factor)


def apart(one: Box, other: Box) -> float:
    """The distance between two dice, in widths of the smaller."""
    # Written out, since every frame asks this of every pair of dice.
    (left, top, right, bottom), (left_2, top_2, right_2, bottom_2) = one, other
    size = min(max(right - left, bottom - top), max(right_2 - left_2, bottom_2 - top_2))
    twice = math.hypot(left + right - left_2 - right_2, top + bottom - top_2 - bottom_2)
    return twice / 2 / max(1.0, size)


def nearest_pairs(some: Sequence[Box], others: Sequence[Box], reach: float) -> dict[int, int]:
    """Pairs places in `some` with places in `others`, the nearest first, each at most once."""
    gaps = ((apart(a, b), i, j) for i, a in enumerate(some) for j, b in enumerate(others))
    pairs: dict[int, int] = {}
    for _, one, other in sorted(gap for gap in gaps if gap[0] < reach):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def cut(picture: NDArray[Pixel], box: Box) -> NDArray[Pixel]:
    """A view of what lies in both the box and the picture."""
    rows = slice(max(0, int(box.top)), max(0, math.ceil(box.bottom)))
    columns = slice(max(0, int(box.left)), max(0, math.ceil(box.right)))
    return picture[rows, columns]
