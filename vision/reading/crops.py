"""What the classifiers see of a die, cut the same way in training and in play."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.warps import Point, warp_of

CROP = 64
MARGIN = 1.1
"""The side of a whole die's crop, in lengths of the box's longer side."""
D4_MARGIN = 0.66
"""A d4 has no top face. Its small numerals get a closer crop about its middle instead."""

FACE_CROP = 48
_FACE_MARGINS = {"d6": 1.2, "d4": 2.0}
_USUAL_FACE_MARGIN = 1.4
"""The side of a face's crop, in sides of a square with that face's area."""
_MOST_STRETCH = 2.3


class TopFace(NamedTuple):
    centre: Point
    area: float
    """In pixels of the picture."""
    lean: Lean

    @classmethod
    def marked(cls, mask: NDArray[Any], box: Box, lean: Lean) -> "TopFace":
        """`mask` covers the box's crop, and is 1 on the top face."""
        span = MARGIN * box.size
        # Where two faces are both half marked, the likelier one counts, not the edge between them.
        x, y = ((share - 0.5) * span for share in middle_of(np.square(mask * mask)))
        area = max(0.02, float(mask.mean())) * span**2
        return cls((box.centre[0] + x, box.centre[1] + y), area, lean)


def middle_of(mask: NDArray[Any]) -> Point:
    """Its centre of mass, in shares of its side."""
    moments = cv2.moments(np.asarray(mask, np.float32))
    if not moments["m00"]:
        return 0.5, 0.5
    x, y = ((moments[axis] / moments["m00"] + 0.5) / len(mask) for axis in ("m10", "m01"))
    return x, y


def up_hint(table: Lean | None, turn: float = 0.0) -> NDArray[np.float32]:
    """Tells the classifier how the table leans in a crop of this turn. Zeros mean not known."""
    if table is None:
        return np.zeros(3, np.float32)
    return np.array([1, *(_turning(turn) @ table)], np.float32)


def crop(
    image: Image, box: Box, *, side: int = CROP, margin: float = MARGIN, turn: float = 0.0
) -> Image:
    """`turn` is in degrees. Past the picture's edge, its last pixels are repeated."""
    return _cut(image, box.centre, max(box.size, 1.0) * margin, side, _turning(turn))


def face_crop(image: Image, face: TopFace, kind: str, turn: float = 0.0) -> Image:
    """The top face alone, as if from straight above."""
    lean = np.array(face.lean)
    stretch = min(_MOST_STRETCH, 1 / face.lean.normal[2])
    upright = np.eye(2) + (stretch - 1) * np.outer(lean, lean) / (lean @ lean + 1e-9)
    span = math.sqrt(face.area * stretch) * _FACE_MARGINS.get(kind, _USUAL_FACE_MARGIN)
    return _cut(image, face.centre, max(span, 1.0), FACE_CROP, _turning(turn) @ upright)


def _turning(degrees: float) -> NDArray[np.float64]:
    return warp_of((0, 0), (0, 0), degrees)[:, :2]


def _cut(image: Image, centre: Point, span: float, side: int, linear: NDArray[Any]) -> Image:
    """The square of side `span` about `centre`, once `linear` has turned or stretched the image."""
    x, y = centre
    reach = span * (0.75 if linear[0, 1] else 0.5) + 2
    height, width = image.shape[:2]
    left, top = min(max(0, int(x - reach)), width - 1), min(max(0, int(y - reach)), height - 1)
    patch = image[top : max(top, int(y + reach)) + 1, left : max(left, int(x + reach)) + 1]
    x, y = x - left, y - top
    # Warping alone would skip pixels of a large die, and turn fine print into noise.
    while span > 1.5 * side and min(patch.shape[:2]) > 1:
        even = patch[: patch.shape[0] // 2 * 2, : patch.shape[1] // 2 * 2]
        patch = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        x, y, span = x / 2, y / 2, span / 2
    linear = linear * (side / span)
    warp = np.column_stack([linear, side / 2 - 0.5 - linear @ (x - 0.5, y - 0.5)])
    return np.asarray(cv2.warpAffine(patch, warp, (side, side), borderMode=cv2.BORDER_REPLICATE))
