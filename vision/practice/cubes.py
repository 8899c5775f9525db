"""A six-sided die with rounded edges, seen at any angle."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.artwork import OUTLINES, stencil
from dicekeeper.vision.practice.cutouts import Cutout

Colour: TypeAlias = tuple[int, int, int]
Mask: TypeAlias = NDArray[np.uint8]
Matrix: TypeAlias = NDArray[np.float64]

_ROUNDING = 0.2
"""Of half a side."""
_FINE = 2
_INK = 96
_LAMP = np.array([-0.36, -0.42, 0.83])
_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), float)
# Each side's right, down and outward directions.
_SIDES = np.array([
    [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    [(0, 0, -1), (0, 1, 0), (1, 0, 0)],
    [(1, 0, 0), (0, 0, -1), (0, 1, 0)],
    [(1, 0, 0), (0, 0, 1), (0, -1, 0)],
    [(0, 0, 1), (0, 1, 0), (-1, 0, 0)],
    [(-1, 0, 0), (0, 1, 0), (0, 0, -1)],
], float)  # fmt: skip
_PIP_PAIRS = {2: [(1, 1)], 4: [(1, 1), (1, -1)], 6: [(1, 1), (1, -1), (1, 0)], 0: []}


class Pose(NamedTuple):
    x: float
    y: float
    turn: Matrix
    height: float = 0
    """Above the table, in pixels."""


def turned(axis: tuple[float, float, float], angle: float) -> Matrix:
    return np.asarray(cv2.Rodrigues(np.array(axis, float) * angle)[0], float)


@cache
def ink_for(face: str) -> Mask | None:
    """Our sword, shield and bag, or one to six pips."""
    if face in OUTLINES:
        return stencil(face, _INK)
    if face not in ("1", "2", "3", "4", "5", "6"):
        return None
    pairs, odd = _PIP_PAIRS[int(face) // 2 * 2], int(face) % 2
    ink = np.zeros((_INK, _INK), np.uint8)
    for x, y in [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * odd]:
        cv2.circle(ink, (_INK // 2 + 33 * x, _INK // 2 + 33 * y), 12, (255,), -1, cv2.LINE_AA)
    return ink


@dataclass(frozen=True, eq=False)
class Cube:
    faces: tuple[str, ...]
    """One for each of the six sides."""
    inks: Mapping[str, Mask]
    body: Colour
    ink: Colour
    side: float
    """In pixels."""

    def showing(self, face: str, spin: float) -> Matrix:
        """The turn that puts this face on top."""
        upright: Matrix = _SIDES[self.faces.index(face)]
        return turned((0, 0, 1), spin) @ upright

    def drawn(self, pose: Pose, lean: tuple[float, float], tilt: float = 0) -> Cutout:
        """`lean` is how far a point seems to shift for each pixel that it lies above the table.

        `tilt` is how far the camera leans beyond that, in degrees.
        """
        turn = turned((1, 0, 0), math.radians(tilt)) @ pose.turn
        half = _FINE * self.side / 2 * (1 + pose.height / (12 * self.side))
        reach = math.ceil(half * (1.7 + math.hypot(*lean)) / _FINE) * _FINE
        seen = half * np.array([[1, 0, lean[0]], [0, 1, lean[1]]]) @ turn
        cover = _rounded_hull(_CORNERS @ seen.T * (1 - _ROUNDING) + reach, half * _ROUNDING, reach)
        light = np.full_like(cover, 150)
        ink = np.zeros_like(cover)
        for face, (right, down, out) in zip(self.faces, _SIDES, strict=True):
            facing = turn @ out
            if facing @ (-lean[0], -lean[1], 1) > 0.02:
                plane = np.column_stack([seen @ right, seen @ down, seen @ out + reach])
                shade = 150 + 125 * max(0.0, float(pose.turn @ out @ _LAMP)) ** 1.5
                corners = np.column_stack([_CORNERS[[0, 2, 6, 4], :2] * 0.84, np.ones(4)]) @ plane.T
                cv2.fillConvexPoly(light, np.rint(corners).astype(np.int32), (min(255, shade),))
                ink |= _printed(self.inks[face], plane, reach)
        soft = max(1, round(half * _ROUNDING * 1.2)) | 1
        lit = cv2.multiply(cv2.blur(light, (soft, soft)), cover, scale=1 / 255)
        shades = np.linspace(self.body, self.ink, 256).astype(np.uint8)[:, None]
        paint = cv2.applyColorMap(ink, shades)
        colour = cv2.multiply(paint, cv2.cvtColor(lit, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        pixels = cv2.resize(cv2.merge([*cv2.split(colour), cover]), (2 * reach // _FINE,) * 2)
        x, y = pose.x + lean[0] * pose.height, pose.y + lean[1] * pose.height
        return Cutout.of(np.asarray(pixels), x - reach / _FINE, y - reach / _FINE)

    def shadow(self, pose: Pose) -> Cutout:
        half, reach = self.side / 2, math.ceil(1.3 * self.side)
        cast = np.array([[1, 0, -_LAMP[0]], [0, 1, -_LAMP[1]]]) @ pose.turn * half
        shape = _rounded_hull(_CORNERS @ cast.T * 0.8 + reach, half * 0.2, reach)
        soft = round(self.side / 4 + pose.height / 5) | 1
        pixels = np.zeros((*shape.shape, 4), np.uint8)
        pixels[..., 3] = cv2.blur(shape // 2, (soft, soft))
        away = 0.4 * half + 0.5 * pose.height - reach
        return Cutout.of(pixels, pose.x + away, pose.y + away)


def _rounded_hull(points: Matrix, radius: float, reach: int) -> Mask:
    shape = np.zeros((2 * reach, 2 * reach), np.uint8)
    hull = cv2.convexHull(np.rint(points).astype(np.int32))
    cv2.fillConvexPoly(shape, hull, (255,))
    cv2.polylines(shape, [hull], True, (255,), max(1, round(2 * radius)), cv2.LINE_AA)
    return shape


def _printed(ink: Mask, plane: Matrix, reach: int) -> Mask:
    span = 0.7
    step = 2 * span / len(ink)
    onto_side = np.array([[step, 0, -span], [0, step, -span], [0, 0, 1]])
    return np.asarray(cv2.warpAffine(ink, plane @ onto_side, (2 * reach, 2 * reach)), np.uint8)
