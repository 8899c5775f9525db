"""The practice camera: it throws simulated dice when it is asked to, and films them."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from random import Random
from threading import Event

import cv2
import numpy as np

from dicekeeper.vision.dice import Box
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.practice import Cube, Piece, Tabletop, ink_for
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.settling import Area
from dicekeeper.vision.sources.source import Frames, Kind, Source

WIDTH, HEIGHT, DIE = 1280, 720, 50
LARGE = 2.2
FRAME_TIME, IDLE_FRAME_TIME = 1 / 20, 0.5
BODIES = ((70, 208, 248), (236, 196, 120), (150, 160, 250), (150, 226, 170))
INK = (38, 30, 28)


@dataclass(frozen=True)
class PracticeDie:
    sides: tuple[str, ...]
    large: bool = False

    @property
    def drawable(self) -> bool:
        return len(self.sides) == 6 and all(ink_for(face) is not None for face in self.sides)


@dataclass(frozen=True)
class Toss:
    player: int
    zone: Area
    dice: Sequence[PracticeDie] = ()
    """A whole new handful, for which the zone is cleared."""
    again: Collection[Box] = ()
    """Or those to throw again, by where they were seen."""
    lying: Sequence[str] = ()
    """Or the faces that `dice` are to lie there with, as if they had been thrown before."""


class Practice(Source):
    kind = Kind.PRACTICE
    name = "practice"

    def __init__(self, chance: Random | None = None) -> None:
        self._chance = chance or Random()
        self._tosses: SimpleQueue[Toss] = SimpleQueue()
        self._free_at: dict[Area, float] = {}

    def toss(self, toss: Toss) -> None:
        self._tosses.put(toss)

    def rewind(self) -> bool:
        self._tosses = SimpleQueue()
        return True

    def frames(self, stop: Event) -> Frames:
        """On a clock of its own: a slow computer sees every frame, only later."""
        cloth = felt_table(WIDTH, HEIGHT)
        cv2.putText(cloth, "SIMULATED", (34, 46), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (150, 180, 130))
        table = Tabletop(cloth, DIE, self._chance, spacing=1.9)
        grain = np.random.default_rng(0).integers(0, 4, (HEIGHT + 7, WIDTH, 3), np.uint8)
        self._free_at.clear()
        tosses, now, number = self._tosses, 0.0, 0
        while not stop.is_set():
            began = time.monotonic()
            picture = cv2.add(table.picture(now), grain[number % 7 :][:HEIGHT])
            yield Frame(np.asarray(picture), now)
            pause = FRAME_TIME if now < max(0, table.calm_from) + 1 else IDLE_FRAME_TIME
            now, number = now + pause, number + 1
            try:
                toss = tosses.get(timeout=max(0, began + pause - time.monotonic()))
            except Empty:
                continue
            self._plan(table, toss, max(now, self._free_at.get(toss.zone, 0)))

    def _plan(self, table: Tabletop, toss: Toss, start: float) -> None:
        zone = Box(*np.multiply(toss.zone, (WIDTH, HEIGHT) * 2).tolist())
        if toss.lying:
            for piece in _lying_in(table, [zone]):
                piece.put(start, None)
            for die, face in zip(toss.dice, toss.lying, strict=True):
                piece = Piece(_cube(die, toss.player, len(toss.dice)))
                piece.face = face
                table.lay(piece, zone, start)
            return
        reach = table.reach(zone, toss.player, start)
        if toss.dice:
            table.pieces = [each for each in table.pieces if each.place or each.rests_at > start]
            table.pick_up(reach, _lying_in(table, [zone]))
            pieces = [Piece(_cube(die, toss.player, len(toss.dice))) for die in toss.dice]
        else:
            pieces = _lying_in(table, toss.again)
        for piece in pieces:
            piece.face = self._chance.choice(piece.cube.faces)
        landed = table.throw(reach, pieces, zone) if pieces else start
        self._free_at[toss.zone] = landed + 0.7


def _lying_in(table: Tabletop, boxes: Collection[Box]) -> list[Piece]:
    return [p for p in table.pieces if p.place and any(box.holds(p.place[:2]) for box in boxes)]


def _cube(die: PracticeDie, player: int, among: int) -> Cube:
    inks = {face: ink for face in die.sides if (ink := ink_for(face)) is not None}
    side = (DIE if among <= 10 else 0.8 * DIE) * (LARGE if die.large else 1)
    return Cube(die.sides, inks, BODIES[player % len(BODIES)], INK, side)
