"""A tile is one face's print: square, blue-green-red-alpha, with colour multiplied by alpha.

Plain ink is white, so that the renderer can tint it.
"""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Tile: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.uint8]

TILE = 64
EMPTY: Tile = np.zeros((TILE, TILE, 4), np.uint8)


def plain(mask: Mask) -> Tile:
    return np.repeat(mask[..., None], 4, axis=2)


def is_plain(tile: Tile) -> bool:
    sample = tile[::4, ::4]
    return bool((sample[..., 0] == sample[..., 3]).all())


def fitted(picture: NDArray[np.uint8], side: int = TILE) -> Tile:
    """Trims a mask or a tile to its ink and centres it, leaving a clear rim."""
    tile = plain(picture) if picture.ndim == 2 else picture
    left, top, width, height = cv2.boundingRect((tile[..., 3] > 24).astype(np.uint8))
    result = np.zeros((side, side, 4), np.uint8)
    if width and height:
        scale = (side - 4) / max(width, height)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        x, y = (side - size[0]) // 2, (side - size[1]) // 2
        ink = tile[top : top + height, left : left + width]
        result[y : y + size[1], x : x + size[0]] = cv2.resize(
            ink, size, interpolation=cv2.INTER_AREA
        )
    return result


def silhouette(tile: Tile) -> Mask:
    """The ink with everything that it encloses."""
    inked = (tile[..., 3] > 100).astype(np.uint8)
    outlines, _ = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = np.zeros_like(inked)
    cv2.drawContours(filled, outlines, -1, 255, cv2.FILLED)
    return np.maximum(filled, tile[..., 3])
