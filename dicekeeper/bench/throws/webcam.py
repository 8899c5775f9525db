"""A cheap webcam: grain, drifting exposure, a hunting focus, flickering light and knocks."""

import math
from functools import cache
from random import Random

import cv2
import numpy as np

from vision.dice import Image

GRAIN = 3
_SPARE_ROWS = 64
SECONDS_BETWEEN_FAULTS = 9


class Webcam:
    """Its faults come when they will, in mid-throw too."""

    def __init__(self, chance: Random) -> None:
        self.shift = (0.0, 0.0)
        self._chance = chance
        self._fault, self._began, self._ends = "", 0.0, 0.0
        self._next_fault = 1 + chance.expovariate(1 / SECONDS_BETWEEN_FAULTS)
        self._lamp = 1.0

    def knock(self) -> None:
        self.shift = self._chance.uniform(-9, 9), self._chance.uniform(-9, 9)

    def film(self, scene: Image, time: float) -> Image:
        chance = self._chance
        if time >= self._next_fault:
            self._begin_a_fault(time)
        fault = self._fault if time < self._ends else ""
        if self.shift != (0, 0):
            scene = np.roll(scene, np.rint(self.shift).astype(int), (1, 0))
        if fault == "refocus":
            share = math.sin(math.pi * (time - self._began) / (self._ends - self._began))
            scene = np.asarray(cv2.blur(scene, (1 + 2 * round(5 * share),) * 2))
        gain = self._lamp * (0.92 + 0.08 * math.sin(time / 5))
        gain *= chance.uniform(0.75, 1.1) if fault == "flicker" else 1
        grain = _grain(scene.shape)[chance.randrange(_SPARE_ROWS) :][: len(scene)]
        return np.asarray(cv2.addWeighted(scene, gain, grain, 1, -4 * GRAIN))

    def _begin_a_fault(self, time: float) -> None:
        chance = self._chance
        self._fault = chance.choice(["refocus", "refocus", "flicker", "lamp"])
        self._began, self._ends = time, time + chance.uniform(0.4, 1.2)
        self._next_fault = self._ends + chance.expovariate(1 / SECONDS_BETWEEN_FAULTS)
        if self._fault == "lamp":
            self._lamp = 0.62 if self._lamp == 1 else 1


@cache
def _grain(shape: tuple[int, ...]) -> Image:
    levels = np.random.default_rng(0).normal(4 * GRAIN, GRAIN, (shape[0] + _SPARE_ROWS, *shape[1:]))
    return levels.clip(0, 255).astype(np.uint8)
