"""Our own sword, shield and bag, drawn once for the practice dice, the stickers and the pages."""

import math
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = tuple[Point, ...]


def _curve(start: Point, pull: Point, end: Point, steps: int = 8) -> Outline:
    def along(share: float, axis: int) -> float:
        rest = 1 - share
        return rest * rest * start[axis] + 2 * rest * share * pull[axis] + share * share * end[axis]

    return tuple((along(step / steps, 0), along(step / steps, 1)) for step in range(steps + 1))


def _mirrored(right_half: Outline) -> Outline:
    return right_half + tuple((1 - x, y) for x, y in reversed(right_half) if x != 0.5)


def _scaled(outline: Outline, scale: float, turn: float = 0) -> Outline:
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    centred = ((x - 0.5, y - 0.5) for x, y in outline)
    return tuple((0.5 + x * cos - y * sin, 0.5 + x * sin + y * cos) for x, y in centred)


def _disc(x: float, y: float, radius: float) -> Outline:
    turns = (math.tau * step / 24 for step in range(24))
    return tuple((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)


_BLADE = ((0.5, 0.0), (0.575, 0.13), (0.575, 0.64))
_GUARD = ((0.7, 0.62), (0.72, 0.665), (0.69, 0.715), (0.54, 0.715))
_GRIP = ((0.54, 0.88), *_curve((0.57, 0.91), (0.6, 0.99), (0.5, 1.0), 5))
_SWORD = _mirrored(_BLADE + _GUARD + _GRIP)
_FULLER = _mirrored(((0.5, 0.15), (0.512, 0.19), (0.512, 0.6), (0.5, 0.6)))

_SHIELD = _mirrored(
    _curve((0.5, 0.03), (0.68, 0.15), (0.9, 0.16)) + _curve((0.9, 0.42), (0.88, 0.8), (0.5, 0.98))
)

_SACK = _mirrored(
    (
        (0.5, 0.33),
        *_curve((0.62, 0.33), (0.9, 0.55), (0.9, 0.77)),
        *_curve((0.9, 0.79), (0.89, 0.97), (0.66, 0.97)),
        (0.5, 0.97),
    )
)
_CORD = _mirrored(((0.5, 0.25), (0.64, 0.25), (0.64, 0.305), (0.5, 0.305)))
_RUFF = _mirrored(((0.5, 0.03), (0.59, 0.09), (0.72, 0.04), (0.61, 0.225), (0.5, 0.225)))

OUTLINES: dict[str, tuple[Outline, ...]] = {
    "sword": tuple(_scaled(part, 1.25, math.pi / 4) for part in (_SWORD, _FULLER)),
    "shield": (_SHIELD, _scaled(_SHIELD, 0.82), _scaled(_SHIELD, 0.7)),
    "bag": (_SACK, _CORD, _RUFF, _disc(0.5, 0.68, 0.17), _disc(0.5, 0.68, 0.115)),
}
"""Polygons in the unit square, with y pointing down, to be filled by the even-odd rule."""


def svg_path(symbol: str, size: float = 100) -> str:
    """The `d` of a path that needs `fill-rule="evenodd"`."""
    return "".join(
        "M" + " ".join(f"{x * size:.1f},{y * size:.1f}" for x, y in outline) + "Z"
        for outline in OUTLINES[symbol]
    )


def stencil(symbol: str, size: int) -> NDArray[np.uint8]:
    """A square that is 255 where there is ink."""
    fine = 4 * size
    ink = np.zeros((fine, fine), np.uint8)
    outlines = [np.rint(np.array(each) * fine).astype(np.int32) for each in OUTLINES[symbol]]
    cv2.fillPoly(ink, outlines, (255,))
    return np.asarray(cv2.resize(ink, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
