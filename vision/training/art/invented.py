"""Swords, shields and bags drawn from random proportions, since real artwork for them is scarce."""

from collections.abc import Callable, Sequence
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.training.art.tiles import Mask, Tile, fitted

_SIDE = 128
Points = Sequence[tuple[float, float]]


class _Sketch:
    """A mask whose coordinates run from -1 to 1, with y downward."""

    def __init__(self) -> None:
        self.mask: Mask = np.zeros((_SIDE, _SIDE), np.uint8)

    def mirrored(self, right_half: Points, ink: int = 255, smooth: int = 0) -> None:
        points = np.array([*right_half, *((-x, y) for x, y in reversed(right_half))])
        for _ in range(smooth):
            following = np.roll(points, -1, axis=0)
            points = np.stack([3 * points + following, points + 3 * following], 1) / 4
            points = points.reshape(-1, 2)
        cv2.fillPoly(self.mask, [self._pixels(points)], ink, cv2.LINE_AA)

    def line(self, points: Points, width: float, ink: int = 255) -> None:
        thickness = max(1, round(width * _SIDE / 2))
        cv2.polylines(self.mask, [self._pixels(points)], False, ink, thickness, cv2.LINE_AA)

    def dot(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        self.line([(x, y), (x, y)], 2 * radius, ink)

    def cut_out(self, emblem: Mask, y: float, size: float) -> None:
        side = round(size * _SIDE / 2)
        left, top = self._pixels([(-size / 2, y - size / 2)])[0]
        area = self.mask[top : top + side, left : left + side]
        area[:] = cv2.subtract(area, cv2.resize(emblem, area.shape[::-1]))

    @staticmethod
    def _pixels(points: Points | np.ndarray) -> np.ndarray:
        return np.asarray(np.round((np.asarray(points) + 1) * _SIDE / 2), np.int32)


def _sword(random: Random, _emblem: Mask) -> Mask:
    sketch, between = _Sketch(), random.uniform
    guard, blade = between(0.1, 0.55), random.triangular(0.05, 0.3, 0.09)
    shoulder, flare = -0.95 + between(0.12, 0.45), between(0.75, 1.3)
    sketch.mirrored([(0, -0.95), (blade * flare, shoulder), (blade, guard)])
    if blade > 0.1 and random.random() < 0.6:
        sketch.line([(0, shoulder + between(-0.05, 0.3)), (0, guard)], between(0.02, 0.06), 0)
    reach, bend, thickness = blade + between(0.08, 0.34), between(-0.14, 0.1), between(0.06, 0.22)
    if random.random() < 0.3:
        sketch.line([(-reach, guard), (reach, guard)], thickness + 0.08, 0)
    sketch.line([(t * reach, guard + bend * t * t) for t in np.linspace(-1, 1, 7)], thickness)
    if random.random() < 0.3:
        for side in (-1, 1):
            sketch.dot(side * reach, guard + bend, thickness * 0.8)
    sketch.line([(0, guard), (0, 0.84)], between(0.07, 0.1 + 0.7 * blade))
    if random.random() < 0.8:
        sketch.dot(0, 0.84, between(0.07, 0.13))
    if blade > 0.2 or random.random() < 0.8:
        return sketch.mask
    warp = cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), between(32, 48), 1)
    leaning = cv2.warpAffine(sketch.mask, warp, (_SIDE, _SIDE))
    return np.maximum(leaning, leaning[:, ::-1]).astype(np.uint8)


def _shield(random: Random, emblem: Mask) -> Mask:
    sketch, between = _Sketch(), random.uniform
    width, corner, waist = between(0.6, 0.88), between(-0.9, -0.55), between(-0.5, 0.5)
    peak, sag, belly = between(-0.95, corner + 0.08), between(-0.1, 0.14), between(0.3, 1.1)
    steps = np.linspace(0, 1, 9)
    top = [(t * width, peak + (corner - peak) * t + sag * np.sin(t * np.pi)) for t in steps]
    if random.random() < 0.15:
        top[-2:] = [(width * 0.75, corner), (width, corner + 0.22)]
    side = [(width * (1 - t**2) ** belly, waist + (0.95 - waist) * t) for t in steps]
    if random.random() < 0.2:
        side = [(width, waist + 0.1), (0, 0.95)]
    elif random.random() < 0.2:
        side.insert(0, (width * between(0.75, 0.9), (corner + waist) / 2))
    half = [*top, *side]
    sketch.mirrored(half)
    if random.random() < 0.5:
        rim = between(0.72, 0.86)
        sketch.mirrored([(x * rim, y * rim) for x, y in half], 0)
        if random.random() < 0.8:
            sketch.mirrored([(x * (rim - 0.11), y * (rim - 0.11)) for x, y in half])
    _charge(sketch, half, width, emblem, random)
    return sketch.mask


def _charge(sketch: _Sketch, half: Points, width: float, emblem: Mask, random: Random) -> None:
    """What a shield bears: an emblem, a cross, bands or quarters."""
    charge, between = random.random(), random.uniform
    if charge < 0.25:
        sketch.cut_out(emblem, -0.08, between(0.7, 1.0))
    elif charge < 0.4:
        sketch.line([(0, -0.6), (0, 0.6)], bar := between(0.08, 0.25), 0)
        sketch.line([(-width * 0.7, -0.2), (width * 0.7, -0.2)], bar, 0)
    elif charge > 0.8:
        slope, bar, is_chevron = between(-0.8, 0.8), between(0.06, 0.25), random.random() < 0.6
        for y in random.choice([[-0.1], [0.1], [-0.35, 0.15]]):
            left = y + slope * width * (1 if is_chevron else -1)
            sketch.line([(-0.9 * width, left), (0, y), (0.9 * width, y + slope * width)], bar, 0)
    elif charge < 0.6:
        inner = _Sketch()
        inner.mirrored([(x * 0.8, y * 0.8) for x, y in half])
        right, below = np.meshgrid(*[np.arange(_SIDE) > _SIDE / 2 - 1] * 2)
        sketch.mask[(inner.mask > 127) & (right if charge < 0.5 else right ^ below)] = 0


def _bag(random: Random, emblem: Mask) -> Mask:
    sketch, between = _Sketch(), random.uniform
    neck_y, neck, width = between(-0.6, -0.2), between(0.08, 0.38), between(0.62, 0.98)
    shoulder = (width * between(0.55, 1.05), neck_y + between(0.1, 0.55))
    foot = (width * between(0.4, 1.05), 0.93)
    body = [(neck, neck_y), (neck, neck_y), shoulder, (width, between(0.35, 0.65)), foot]
    sketch.mirrored(body, smooth=3)
    frill, top = neck + between(0.06, 0.42), max(-0.93, neck_y - between(0.28, 0.5))
    ruffle = [(t * frill, top + between(0, 0.14)) for t in np.linspace(0, 1, random.randint(2, 5))]
    sketch.mirrored([*ruffle, ruffle[-1], (neck, neck_y), (neck, neck_y)], smooth=1)
    if random.random() < 0.75:
        gap = between(0.05, 0.2)
        sketch.line([(-neck - 0.15, neck_y), (neck + 0.15, neck_y)], gap, 0)
        if gap > 0.13:
            sketch.line([(-neck - 0.03, neck_y), (neck + 0.03, neck_y)], gap - 0.09)
    for _ in range(random.choice([0, 0, 1, 2])):
        end = (neck + between(0.25, 0.5), neck_y + between(-0.15, 0.35))
        sketch.line([(neck, neck_y), (end[0] - 0.15, neck_y), end], between(0.04, 0.08))
    if random.random() < 0.55:
        sketch.cut_out(emblem, 0.35, between(0.55, 0.9))
    elif random.random() < 0.7:
        start, spread, drop = between(0, 0.15), between(0.1, 0.4), between(0.3, 0.65)
        for side in (-1, 1):
            fold = [(side * neck * start * 3, neck_y + start), (side * spread, neck_y + drop)]
            sketch.line(fold, between(0.05, 0.13), 0)
    return sketch.mask


_DRAWINGS: dict[str, Callable[[Random, Mask], Mask]] = {
    "sword": _sword,
    "shield": _shield,
    "bag": _bag,
}


def invent(symbol: str, random: Random, emblem: Tile) -> Tile:
    """`emblem` may decorate the shield or the bag."""
    mask = np.ascontiguousarray(emblem[..., 3])
    if symbol == "bag" and random.random() < 0.6:
        mask = np.ascontiguousarray(lettered(random.choice("$$$$G%+"), random)[..., 3])
    return fitted(_DRAWINGS[symbol](random, mask))


def lettered(sign: str, random: Random) -> Tile:
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    cv2.putText(mask, sign, (25, 95), 0, 3, 255, random.randint(1, 12))
    return fitted(mask)


def barred(weight: float, *, crossed: bool) -> Tile:
    """A minus or a plus. `weight` is a bar's width, as a share of its length."""
    sketch = _Sketch()
    sketch.mirrored([(0.9, -0.9 * weight), (0.9, 0.9 * weight)])
    return fitted(np.maximum(sketch.mask, sketch.mask.T) if crossed else sketch.mask)
