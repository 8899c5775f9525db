"""The affine map behind every turned or scaled cut of a picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]


def warp_of(pivot: Point, to: Point, degrees: float, scale: float = 1) -> NDArray[np.float64]:
    """Turns anticlockwise and scales about `pivot`, which then lands on `to`."""
    warp = np.asarray(cv2.getRotationMatrix2D(pivot, degrees, scale), np.float64)
    warp[:, 2] += np.subtract(to, pivot)
    return warp
