"""Is this picture of dice good enough to play by?"""

from collections.abc import Sequence
from enum import StrEnum

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.reading.crops import crop

SMALLEST_DIE = 32
"""Pixels."""
DARK = 60
"""The level that the brightest parts of a die, or of an empty table, should reach."""
BLURRED = 0.2
"""The steepest edge in a die of 40 pixels, as a share of its contrast for each pixel."""
WASHED_OUT, FAINT_PRINT = 0.25, 120
"""The share of a face that is pure white, and the darkest level that glare leaves beside it."""


class Flaw(StrEnum):
    SMALL = "small"
    DARK = "dark"
    BLURRED = "blurred"
    GLARE = "glare"


def flaws(image: Image, dice: Sequence[Box]) -> tuple[Flaw, ...]:
    if not dice:
        return (Flaw.DARK,) if np.percentile(image[::16, ::16].max(2), 98) < DARK else ()
    faces = [crop(image, box, side=32, margin=0.8) for box in dice]
    found = {
        Flaw.SMALL: np.median([box.size for box in dice]) < SMALLEST_DIE,
        Flaw.DARK: np.median([np.percentile(face.max(2), 97) for face in faces]) < DARK,
        Flaw.BLURRED: np.median([_sharpness(face) for face in faces]) < BLURRED,
        Flaw.GLARE: any(map(_glares, faces)),
    }
    # Dice that are too small look blurred as well, and the cure is the same.
    found[Flaw.BLURRED] &= not found[Flaw.SMALL]
    return tuple(flaw for flaw, there in found.items() if there)


def _sharpness(face: Image) -> float:
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
    slopes = np.hypot(cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)) / 8
    darkest, brightest = np.percentile(grey, (1, 99))
    return float(np.percentile(slopes, 98) / max(1, brightest - darkest))


def _glares(face: Image) -> bool:
    """A white die is white all over too, but its print stays dark."""
    palest = face.min(2)[6:-6, 6:-6]
    return bool((palest >= 250).mean() > WASHED_OUT and np.percentile(palest, 2) > FAINT_PRINT)
