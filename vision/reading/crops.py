"""The square around a die that the classifier sees, cut the same way in training and in play."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Box, Image
from vision.warps import warp_of

CROP = 64
MARGIN = 1.1
"""The crop's side, in lengths of the box's longer side."""
CLOSE_MARGINS = {"d4": 0.66, "d10": 0.8, "d12": 0.72, "d20": 0.62, "d30": 0.54}
"""These kinds have small print, and get a second crop of just their middle."""


def middle_of(mask: NDArray[Any]) -> tuple[float, float]:
    """Its centre of mass, in shares of its side."""
    moments = cv2.moments(np.asarray(mask, np.float32))
    if not moments["m00"]:
        return 0.5, 0.5
    x, y = ((moments[axis] / moments["m00"] + 0.5) / len(mask) for axis in ("m10", "m01"))
    return x, y


def crop(
    image: Image, box: Box, *, side: int = CROP, margin: float = MARGIN, turn: float = 0.0
) -> Image:
    """`turn` is in degrees. Past the picture's edge, its last pixels are repeated."""
    x, y = box.centre
    span = max(box.size, 1.0) * margin
    reach = span * (0.75 if turn else 0.5) + 2
    height, width = image.shape[:2]
    left, top = min(max(0, int(x - reach)), width - 1), min(max(0, int(y - reach)), height - 1)
    patch = image[top : max(top, int(y + reach)) + 1, left : max(left, int(x + reach)) + 1]
    x, y = x - left, y - top
    # Warping alone would skip pixels of a large die, and turn fine print into noise.
    while span > 1.5 * side and min(patch.shape[:2]) > 1:
        even = patch[: patch.shape[0] // 2 * 2, : patch.shape[1] // 2 * 2]
        patch = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        x, y, span = x / 2, y / 2, span / 2
    warp = warp_of((x - 0.5, y - 0.5), (side / 2 - 0.5, side / 2 - 0.5), turn, side / span)
    return np.asarray(cv2.warpAffine(patch, warp, (side, side), borderMode=cv2.BORDER_REPLICATE))
