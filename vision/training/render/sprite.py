"""One thing, drawn alone, ready to be laid on a table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.reading.classes import NOT_A_DIE


@dataclass(frozen=True, slots=True)
class Sprite:
    pixels: NDArray[np.uint8]
    """Square, blue-green-red-alpha, with colour multiplied by alpha."""
    outline: NDArray[np.float32]
    """The corners of its convex hull, in pixels."""
    print: str = NOT_A_DIE
    kind: str | None = None
    icon: int | None = None
    marks: NDArray[np.uint8] | None = None
    """Two masks: the face that counts, and the ink on it."""
    tilt: float = 0.0
    """Degrees between the camera and the normal of its top face."""
    upright: bool = False
    """Seen so obliquely that only the picture's own up tells the top face from the front one."""
