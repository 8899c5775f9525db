"""Seamless noise and ornament."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.training.art.tiles import TILE, Mask, Tile

FILIGREE = 2 * TILE


def generator(random: Random) -> np.random.Generator:
    return np.random.default_rng(random.getrandbits(32))


def noise(side: int, cells: int, random: Random, stretch: int = 1) -> Mask:
    """Smooth blotches, `cells` to a side, and `stretch` times as long as they are wide."""
    values = generator(random).integers(0, 256, (cells, max(1, cells // stretch)), np.uint8)
    large = cv2.resize(np.tile(values, (2, 2)), (2 * side, 2 * side), interpolation=cv2.INTER_CUBIC)
    return np.ascontiguousarray(large[side // 2 : side // 2 + side, side // 2 : side // 2 + side])


def filigree(icons: Sequence[Tile] | Tile, random: Random) -> Mask:
    """Flourishes, made of the outlines of icons."""
    grid = np.block([[random.choice(icons)[..., 3] for _ in range(3)] for _ in range(3)])
    lines = cv2.dilate(cv2.Canny(grid, 100, 200), np.ones((2, 2), np.uint8))
    return np.asarray(cv2.resize(lines, (FILIGREE, FILIGREE), interpolation=cv2.INTER_AREA))
