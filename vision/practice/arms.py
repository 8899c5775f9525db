"""A hand and its sleeve, reaching over the table."""

import itertools
import math
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from dicekeeper.vision.practice.cubes import Colour
from dicekeeper.vision.practice.cutouts import Cutout

# Strokes from, to and width, in dice, with the palm at the origin and the fingers pointing up.
_HAND = (
    ((0, 2.4), (0, 0.9), 1.7),
    ((-0.35, 0.5), (-0.45, -0.4), 1.7),
    ((0.35, 0.5), (0.45, -0.4), 1.7),
    ((-0.9, 0.6), (-1.85, -0.6), 0.68),
    ((-0.92, -0.8), (-1.12, -2.2), 0.56),
    ((-0.3, -0.9), (-0.36, -2.55), 0.56),
    ((0.32, -0.9), (0.4, -2.35), 0.56),
    ((0.95, -0.7), (1.15, -1.8), 0.5),
)
_SLEEVE = (((0, 3.9), (0, 24), 2.3),)
_DRAWN_AT = 16
"""Pixels to a die. An arm is nearer than the focus, so it may be soft."""


@dataclass
class Reach:
    """One arm's way over the table, from stop to stop."""

    cutout: Cutout
    stops: list[tuple[float, float, float]] = field(default_factory=list)
    """Time, x and y."""

    @property
    def ends(self) -> float:
        return self.stops[-1][0]

    def go(self, point: tuple[float, float], seconds: float) -> float:
        """Gives the time at which it gets there."""
        self.stops.append((self.ends + seconds, *point))
        return self.ends

    def place(self, time: float) -> tuple[float, float] | None:
        for (start, x, y), (end, next_x, next_y) in itertools.pairwise(self.stops):
            if start <= time < end:
                share = eased((time - start) / (end - start))
                return x + (next_x - x) * share, y + (next_y - y) * share
        return None


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


@lru_cache(maxsize=16)
def arm(die: float, pointing: float, skin: Colour, sleeve: Colour) -> Cutout:
    """`pointing` is in radians, clockwise from up. The cutout is placed by its palm."""
    cos, sin = math.cos(pointing), math.sin(pointing)

    def spot(point: tuple[float, float]) -> np.ndarray:
        return np.array([point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos])

    ends = np.array([spot(point) for stroke in _HAND + _SLEEVE for point in stroke[:2]])
    low = ends.min(0) - 2
    width, height = np.ceil((ends.max(0) + 3 - low) * _DRAWN_AT).astype(int)
    colour, cover = np.zeros((height, width, 3), np.uint8), np.zeros((height, width), np.uint8)
    for strokes, paint in ((_HAND, skin), (_SLEEVE, sleeve)):
        for start, end, thickness in strokes:
            line = [np.rint((spot(each) - low) * _DRAWN_AT).astype(int) for each in (start, end)]
            cv2.line(colour, line[0], line[1], paint, round(thickness * _DRAWN_AT) + 3)
            cv2.line(cover, line[0], line[1], (255,), round(thickness * _DRAWN_AT), cv2.LINE_AA)
    solid = cover / 255
    relief = cv2.GaussianBlur(solid, (0, 0), _DRAWN_AT / 4)
    light = (0.45 + 0.55 * relief + 1.2 * sum(np.gradient(relief))).clip(0, 1.1) * solid
    shadow = 0.35 * np.roll(cv2.GaussianBlur(solid, (0, 0), 5), (_DRAWN_AT * 3 // 4,) * 2, (0, 1))
    pixels = np.dstack([colour * light[..., None], 255 * (solid + shadow * (1 - solid))])
    scale = die / _DRAWN_AT
    large = cv2.resize(pixels.clip(0, 255).astype(np.uint8), None, fx=scale, fy=scale)
    return Cutout.of(np.asarray(large), *(low * die))
