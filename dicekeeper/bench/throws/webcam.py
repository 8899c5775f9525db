"""A cheap webcam: grain, drifting exposure, a hunting focus, flickering light, knocks and shake."""

import cmath
import math
from enum import StrEnum
from functools import cache
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.settling import Pose

GRAIN = 3
_SPARE_ROWS = 64
SECONDS_BETWEEN_FAULTS = 9


class Mount(StrEnum):
    FIXED = "fixed camera"
    SHAKING = "shaking camera"
    HAND_HELD = "hand-held camera"


class Webcam:
    """Its faults come when they will, in mid-throw too."""

    def __init__(self, chance: Random, mount: Mount = Mount.FIXED) -> None:
        self.pose = Pose()
        """From the drawn table to the last picture."""
        self._chance, self._mount = chance, mount
        self._knocked_by = (0.0, 0j)
        self._fault, self._began, self._ends = "", 0.0, 0.0
        self._next_fault = 1 + chance.expovariate(1 / SECONDS_BETWEEN_FAULTS)
        self._lamp = 1.0

    def knock(self) -> None:
        angle, across, down = (self._chance.uniform(-1, 1) for _ in range(3))
        self._knocked_by = 0.04 * angle, 16 * complex(across, down)

    def film(self, scene: Image, time: float) -> Image:
        chance = self._chance
        if time >= self._next_fault:
            self._begin_a_fault(time)
        fault = self._fault if time < self._ends else ""
        height, width = scene.shape[:2]
        self.pose = self._pose_at(time, complex(width, height) / 2)
        if self.pose != Pose():
            matrix, border = self.pose.matrix, cv2.BORDER_REPLICATE
            scene = np.asarray(cv2.warpAffine(scene, matrix, (width, height), borderMode=border))
        if fault == "refocus":
            share = math.sin(math.pi * (time - self._began) / (self._ends - self._began))
            scene = np.asarray(cv2.blur(scene, (1 + 2 * round(3.5 * share),) * 2))
        gain = self._lamp * (0.92 + 0.08 * math.sin(time / 5))
        gain *= chance.uniform(0.75, 1.1) if fault == "flicker" else 1
        grain = _grain(scene.shape)[chance.randrange(_SPARE_ROWS) :][: len(scene)]
        return np.asarray(cv2.addWeighted(scene, gain, grain, 1, -4 * GRAIN))

    def _pose_at(self, time: float, middle: complex) -> Pose:
        (angle, shift), zoom, tremble = self._knocked_by, 1.0, self._chance.gauss
        if self._mount is not Mount.FIXED:
            size = 2.5 if self._mount is Mount.SHAKING else 0.7
            angle += tremble(0, size / 600)
            shift += complex(tremble(0, size), tremble(0, size))
        if self._mount is Mount.HAND_HELD:
            angle += 0.04 * math.sin(0.9 * time)
            shift += complex(16 * math.sin(1.3 * time), 10 * math.sin(0.7 * time))
            zoom -= 0.05 * math.sin(0.4 * time) ** 2
        turn = cmath.rect(zoom, angle)
        return Pose(turn, middle - turn * middle + shift)

    def _begin_a_fault(self, time: float) -> None:
        chance = self._chance
        self._fault = chance.choice(["refocus", "refocus", "flicker", "lamp", "knock"])
        self._began, self._ends = time, time + chance.uniform(0.4, 1.2)
        self._next_fault = self._ends + chance.expovariate(1 / SECONDS_BETWEEN_FAULTS)
        if self._fault == "lamp":
            self._lamp = 0.62 if self._lamp == 1 else 1
        elif self._fault == "knock":
            self.knock()


@cache
def _grain(shape: tuple[int, ...]) -> Image:
    levels = np.random.default_rng(0).normal(4 * GRAIN, GRAIN, (shape[0] + _SPARE_ROWS, *shape[1:]))
    return levels.clip(0, 255).astype(np.uint8)
