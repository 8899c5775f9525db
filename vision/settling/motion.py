"""The cheap look that gates the models: what changed between two small pictures?"""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Image

Plane: TypeAlias = NDArray[np.uint8]
"""One number for each pixel of a thumbnail."""

THUMBNAIL_SIDE = 320
"""The smallest die that we support is still 5 px wide in it, from a 1080p camera."""

ENDS_IDLING, MOVES = 12, 20
"""Peak levels of change: since the table went idle, and since the last frame."""

WELL_LIT, DIMMEST = 140, 0.4
"""The level from which the limits on change hold in full, and the least share of them."""

_NEIGHBOURS = np.ones((3, 3), np.uint8)


def thumbnail(image: Image, *, grainy: bool = False) -> Image:
    """A grainy one takes a third of the time, and is enough to tell that something changed."""
    height, width = image.shape[:2]
    scale = THUMBNAIL_SIDE / max(height, width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Two halvings average as much noise away as one area resize, in a fraction of its time.
    double = image if grainy else cv2.resize(image, (2 * size[0], 2 * size[1]))
    return np.asarray(cv2.blur(cv2.resize(double, size), (3, 3)), np.uint8)


def gain(before: Image, after: Image) -> tuple[float, float, float]:
    """How much brighter each colour became in most of the picture."""
    step = max(1, max(after.shape[:2]) // 24)
    ratios = (after[::step, ::step] + np.float32(1)) / (before[::step, ::step] + np.float32(1))
    ranked = np.sort(ratios.reshape(-1, 3), axis=0)
    blue, green, red = ranked[len(ranked) // 2].tolist()
    return blue, green, red


def light_on(thumbnail: Image) -> float:
    """Every difference shrinks with the light, a hand's from the table too, so the limits must."""
    return min(1, max(DIMMEST, max(cv2.mean(thumbnail)) / WELL_LIT))


def relit(before: Image, after: Image) -> Image:
    """`before` under the exposure and white balance of `after`."""
    return np.asarray(cv2.transform(before, np.diag(gain(before, after))), np.uint8)


def differs(before: Image, after: Image) -> bool:
    """Judged by the peak, since one small die barely moves the mean. Grain raises the bar."""
    change = _strongest(np.asarray(cv2.absdiff(relit(before, after), after), np.uint8))
    peak = int(change.max())
    return peak > ENDS_IDLING and bool(peak > ENDS_IDLING + 2 * np.median(change[::8, ::8]))


def moved(before: Image, after: Image) -> Plane:
    return (change_beyond_shake(before, after) > MOVES * light_on(after)).astype(np.uint8)


def change_beyond_shake(before: Image, after: Image) -> Plane:
    """Forgives an edge that moved by a pixel, as all do when the camera is held in a hand."""
    before = relit(before, after)
    brighter = cv2.subtract(after, cv2.dilate(before, _NEIGHBOURS))
    darker = cv2.subtract(cv2.erode(before, _NEIGHBOURS), after)
    return _strongest(np.asarray(cv2.max(brighter, darker), np.uint8))


def _strongest(colours: Image) -> Plane:
    blue, green, red = cv2.split(colours)
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)
