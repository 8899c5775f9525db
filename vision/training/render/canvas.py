"""Laying sprites on a picture, with their shadows."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.training.render.sprite import Sprite


@dataclass(frozen=True, slots=True)
class Shadow:
    """Lengths are in sizes of the thing that casts it."""

    x: float
    y: float
    softness: float
    depth: float

    @classmethod
    def any(cls, random: Random, *, inventive: bool = False) -> "Shadow":
        # One low lamp casts a long, black shadow that can pass for part of the die.
        reach, darkest = random.choices([(0.1, 0.7), (0.2, 0.95), (0.5, 0.9)], [8, 2, inventive])[0]
        x, y = random.gauss(0, reach), random.gauss(0.03, reach)
        return cls(x, y, random.uniform(0.03, 0.3), random.uniform(0.1, 1) * darkest)


@dataclass(frozen=True, slots=True)
class Placed:
    sprite: Sprite
    warp: NDArray[np.float64]
    outline: NDArray[np.float32]
    box: Box

    @classmethod
    def at(
        cls, sprite: Sprite, x: float, y: float, size: float, turn: float = 0, stretch: float = 1
    ) -> "Placed":
        """Its box is centred on (x, y), and the box's longer side is `size`."""
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        linear = np.array([[cos * stretch, sin * stretch], [-sin, cos]])
        outline = sprite.outline @ linear.T
        low, high = outline.min(0), outline.max(0)
        scale = size / (high - low).max()
        shift = (x, y) - scale * (low + high) / 2
        box = Box(*(scale * low + shift).tolist(), *(scale * high + shift).tolist())
        warp = np.column_stack([scale * linear, shift + scale * linear.sum(1) / 2 - 0.5])
        return cls(sprite, warp, (scale * outline + shift).astype(np.float32), box)

    @property
    def lean(self) -> Lean:
        """Of its top face, in the picture."""
        upward = -self.warp[:, 1] / math.hypot(*self.warp[:, 1])
        return Lean(*(upward * math.sin(math.radians(self.sprite.tilt))).tolist())

    def moved(self, x: float, y: float) -> "Placed":
        warp = self.warp.copy()
        warp[:, 2] += x, y
        box = self.box.moved(x, y)
        return Placed(self.sprite, warp, self.outline + np.array([x, y], np.float32), box)

    def touching(self, other: "Placed", direction: float, gap: float = 0) -> "Placed":
        """Moved beside `other`, on the side that `direction` gives in radians."""
        axis = np.array([math.cos(direction), math.sin(direction)])
        centred = self.moved(*np.subtract(other.box.centre, self.box.centre))
        distance = (other.outline @ axis).max() - (centred.outline @ axis).min() + gap
        return centred.moved(*(axis * distance))

    def covers(self, other: "Placed") -> float:
        """The share of the smaller of the two that the other overlaps."""
        if not self.box.shared_area(other.box):
            return 0.0
        shared, _ = cv2.intersectConvexConvex(self.outline, other.outline)
        return shared / max(1, min(cv2.contourArea(self.outline), cv2.contourArea(other.outline)))


def lay(picture: Image, things: list[Placed], shadow: Shadow) -> None:
    """Later things lie in front of earlier ones."""
    for thing in things:
        _cast(picture, thing, shadow)
    for thing in things:
        _paint(picture, thing)


def _window(picture: Image, box: Box, margin: float) -> tuple[Image, int, int]:
    left, top = max(0, int(box.left - margin)), max(0, int(box.top - margin))
    right, bottom = max(0, int(box.right + margin)), max(0, int(box.bottom + margin))
    return picture[top:bottom, left:right], left, top


def _cast(picture: Image, thing: Placed, shadow: Shadow) -> None:
    size = min(thing.box.width, thing.box.height)
    area, left, top = _window(picture, thing.box, size * (0.2 + max(abs(shadow.x), abs(shadow.y))))
    if area.size:
        here = thing.outline - (left, top)
        swept = np.concatenate([here, here + np.array([shadow.x, shadow.y]) * size]).astype(
            np.int32
        )
        light = np.full_like(area, 255)
        cv2.fillConvexPoly(light, cv2.convexHull(swept), (255 * (1 - shadow.depth),) * 3)
        blur = 2 + int(shadow.softness * size)
        area[:] = cv2.multiply(area, cv2.blur(light, (blur, blur)), scale=1 / 255)


def _paint(picture: Image, thing: Placed) -> None:
    area, left, top = _window(picture, thing.box, 2)
    if not area.size:
        return
    pixels, warp = thing.sprite.pixels, thing.warp - [[0, 0, left], [0, 0, top]]
    while math.hypot(*warp[1, :2]) < 0.5:
        pixels = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        warp = warp @ [[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]
    warped = cv2.warpAffine(pixels, warp, area.shape[1::-1])
    clear = cv2.cvtColor(255 - warped[..., 3], cv2.COLOR_GRAY2BGR)
    behind = cv2.multiply(area, clear, scale=1 / 255)
    area[:] = cv2.add(behind, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))
