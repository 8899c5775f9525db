"""Felt in a wooden frame, under a lamp."""

import cv2
import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.practice.cubes import Colour

GREEN_FELT = (74, 104, 36)
_WOOD = (44, 78, 122)


def felt_table(width: int, height: int, felt: Colour = GREEN_FELT) -> Image:
    chance = np.random.default_rng(0)

    def mottle(across: int, down: int, depth: float) -> np.ndarray:
        spots = chance.normal(0, depth, (height // down + 2, width // across + 2))
        return cv2.resize(spots.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)

    rim = height // 36
    inside = np.zeros((height, width), np.float32)
    inside[rim:-rim, rim:-rim] = 1
    nap = (1 + mottle(2, 2, 0.025) + mottle(70, 70, 0.015)) * cv2.blur(inside, (rim, rim))
    grain = 1 + mottle(120, 2, 0.07)
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height), sparse=True)
    lamp = 1.12 - 0.2 * (x + 0.15) ** 2 - 0.14 * (y + 0.2) ** 2
    table = np.where(inside[..., None] > 0, nap[..., None] * felt, grain[..., None] * _WOOD)
    return np.asarray((table * lamp[..., None]).clip(0, 255), np.uint8)
