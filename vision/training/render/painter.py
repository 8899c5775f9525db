"""The brushes that every table top is made with."""

from random import Random
from typing import TypeAlias

import cv2
import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.training.art.tiles import Mask, Tile
from dicekeeper.vision.training.render.dice.materials import any_colour
from dicekeeper.vision.training.render.textures import noise

SURFACE = 384
Paint: TypeAlias = tuple[float, ...]


class Painter:
    def __init__(self, random: Random) -> None:
        self._random = random

    def colour(self) -> Paint:
        return tuple(255 * channel for channel in any_colour(self._random))

    def pale(self) -> Paint:
        return tuple(140 + 0.45 * channel for channel in self.colour())

    def flat(self, paint: Paint | None = None) -> Image:
        pixel = np.array([[paint or self.colour()]], np.uint8)
        return np.asarray(cv2.resize(pixel, (SURFACE, SURFACE), interpolation=cv2.INTER_NEAREST))

    def textured(self, picture: Image, stretch: int = 1) -> Image:
        for cells in (6, 40, self._random.randint(90, 300)):
            depth = self._random.triangular(0, 0.35, 0)
            grain = cv2.cvtColor(noise(SURFACE, cells, self._random, stretch), cv2.COLOR_GRAY2BGR)
            picture = np.asarray(cv2.addWeighted(picture, 1, grain, depth, -128 * depth))
        return picture

    def inked(self, picture: Image, mask: Mask, paint: Paint | None = None) -> Image:
        share = mask.astype(np.float32) * (self._random.uniform(0.5, 1) / 255)
        return np.asarray(cv2.blendLinear(picture, self.flat(paint), 1 - share, share))

    def creased(self, picture: Image) -> Image:
        """Cloth and paper never lie flat, so their lines bend and their light varies."""
        random, reach = self._random, self._random.uniform(2, 14) / 128
        across, down = (noise(SURFACE, random.randint(3, 7), random) for _ in range(2))
        steps = np.arange(SURFACE, dtype=np.float32)
        x, y = steps + across * np.float32(reach), steps[:, None] + down * np.float32(reach)
        bent = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        light = cv2.cvtColor(across // 5 + 204, cv2.COLOR_GRAY2BGR)
        return np.asarray(cv2.multiply(bent, light, scale=1 / 235))

    def stamp(self, picture: Image, motif: Tile, side: int, tint: Paint = (200, 200, 200)) -> None:
        """Anywhere, at any quarter turn. A tint of 200 leaves its colours as they are."""
        random = self._random
        motif = np.asarray(cv2.resize(np.rot90(motif, random.randrange(4)), (side, side)))
        x, y = random.randint(0, SURFACE - side), random.randint(0, SURFACE - side)
        area = picture[y : y + side, x : x + side]
        clear = cv2.cvtColor(~motif[..., 3], cv2.COLOR_GRAY2BGR)
        ink = cv2.multiply(cv2.cvtColor(motif, cv2.COLOR_BGRA2BGR), tint, scale=1 / 200)
        area[:] = cv2.add(cv2.multiply(area, clear, scale=1 / 255), ink)


def blank() -> Mask:
    return np.zeros((SURFACE, SURFACE), np.uint8)
