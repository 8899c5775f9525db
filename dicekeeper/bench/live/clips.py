"""Throws filmed beforehand, so that drawing them takes nothing from what is measured."""

import itertools
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.pictures import encode_jpeg
from dicekeeper.vision.practice import Cube, Piece, Tabletop, ink_for
from dicekeeper.vision.practice.cloth import felt_table

PIPS = ("1", "2", "3", "5", "4", "6")


class DrawnScene:
    """Ordinary dice on felt, with grain that makes every frame a new one."""

    def __init__(self, width: int, height: int, die: float, seed: int = 0) -> None:
        self.chance = Random(seed)
        self.table = Tabletop(felt_table(width, height), die, self.chance)
        self.halves = Box(0, 0, width / 2, height), Box(width / 2, 0, width, height)
        inks = {face: ink for face in PIPS if (ink := ink_for(face)) is not None}
        self._cube = Cube(PIPS, inks, (236, 240, 242), (30, 28, 28), die)
        self._grain = np.random.default_rng(seed).integers(0, 8, (height + 7, width, 3), np.uint8)
        self._rows = itertools.cycle(range(7))

    def dice(self, faces: Sequence[str]) -> list[Piece]:
        pieces = [Piece(self._cube) for _ in faces]
        for piece, face in zip(pieces, faces, strict=True):
            piece.face = face
        return pieces

    def picture(self, time: float) -> Image:
        clean = self.table.picture(time)
        return np.asarray(cv2.add(clean, self._grain[next(self._rows) :][: len(clean)]))

    def film(self, start: float, end: float, rate: int) -> list[bytes]:
        return [encode_jpeg(self.picture(at)) for at in np.arange(start, end, 1 / rate).tolist()]


@dataclass(frozen=True)
class Clip:
    """From a bare table through one throw and its picking up, to a bare table."""

    jpegs: list[bytes]
    rests_at: float

    @classmethod
    def of_a_throw(cls, seed: int, rate: int) -> "Clip":
        scene = DrawnScene(1280, 720, 50, seed)
        table, zone = scene.table, scene.halves[0]
        dice = scene.dice(scene.chance.choices(PIPS, k=5))
        rests_at = table.throw(table.reach(zone, 0, 0), dice, zone)
        reach = table.reach(zone, 0, rests_at + 0.6)
        table.pick_up(reach, dice)
        return cls(scene.film(0, table.withdraw(reach) + 0.2, rate), rests_at)


class FramePlayer:
    """Shows frames on time. Between clips it goes round and round the `idle` ones."""

    def __init__(self, idle: Sequence[bytes], rate: float) -> None:
        self.idle = idle
        self.began_at = 0.0
        """When the first frame of the last clip went out."""
        self._rate, self._due, self._shown = rate, 0.0, 0
        self._clip: deque[tuple[int, bytes]] = deque()

    @property
    def playing(self) -> bool:
        return bool(self._clip)

    def play(self, jpegs: Sequence[bytes]) -> None:
        self._clip = deque(enumerate(jpegs))

    def next_jpeg(self) -> bytes | None:
        """None, with no frames to show."""
        self._due = max(self._due + 1 / self._rate, time.monotonic())
        time.sleep(max(0, self._due - time.monotonic()))
        if self._clip:
            number, jpeg = self._clip.popleft()
            self.began_at = self.began_at if number else self._due
            return jpeg
        self._shown, idle = self._shown + 1, self.idle
        return idle[self._shown % len(idle)] if idle else None
