"""One die on the simulated table, and where it is when."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from dicekeeper.vision.practice.arms import eased
from dicekeeper.vision.practice.cubes import Cube, Pose, turned
from dicekeeper.vision.practice.cutouts import Cutout


class _Leg(NamedTuple):
    start: float
    seconds: float
    way: Callable[[float], Pose] | None
    end: Pose | None
    """None while the die is in a hand."""


class Piece:
    def __init__(self, cube: Cube) -> None:
        self.cube = cube
        self.face = cube.faces[0]
        """What it shows once all that is planned has happened."""
        self._legs = [_Leg(-math.inf, 0, None, None)]
        self._drawn: tuple[Pose, Cutout, Cutout] | None = None

    @property
    def place(self) -> Pose | None:
        """Where it will lie."""
        return self._legs[-1].end

    @property
    def rests_at(self) -> float:
        return self._legs[-1].start + self._legs[-1].seconds

    def put(self, time: float, pose: Pose | None) -> None:
        self._legs.append(_Leg(time, 0, None, pose))

    def slide(self, time: float, seconds: float, to: tuple[float, float], spin: float = 0) -> None:
        start = self.place
        assert start is not None

        def way(share: float) -> Pose:
            done = eased(share)
            x, y = start.x + (to[0] - start.x) * done, start.y + (to[1] - start.y) * done
            return Pose(x, y, turned((0, 0, 1), spin * done) @ start.turn)

        self._legs.append(_Leg(time, seconds, way, way(1)))

    def tumble(
        self, time: float, start: tuple[float, float], to: tuple[float, float], chance: Random
    ) -> None:
        """Ends showing `face`."""
        end = Pose(*to, self.cube.showing(self.face, chance.uniform(0, math.tau)))
        across, down = to[0] - start[0], to[1] - start[1]
        heading = math.atan2(down, across) + chance.gauss(0, 0.4)
        axis = (-math.sin(heading), math.cos(heading), 0.0)
        rolls, spins = chance.uniform(7, 12), chance.gauss(0, 2.5)

        def way(share: float) -> Pose:
            # It slows down, and then drops onto its last face rather than creeping there.
            left = (1 - share) * (1 - 0.75 * share)
            bounce = 1.6 * self.cube.side * left**2 * abs(math.cos(3.5 * math.pi * share))
            turn = turned(axis, -rolls * left) @ turned((0, 0, 1), spins * left) @ end.turn
            return Pose(to[0] - across * left**1.3, to[1] - down * left**1.3, turn, bounce)

        self._legs.append(_Leg(time, chance.uniform(0.5, 0.95), way, end))

    def pose(self, time: float) -> Pose | None:
        """Time only runs forward."""
        while len(self._legs) > 1 and self._legs[1].start <= time:
            del self._legs[0]
        start, seconds, way, end = self._legs[0]
        return way((time - start) / seconds) if way and time < start + seconds else end

    def cutouts(self, pose: Pose, lean: tuple[float, float], tilt: float) -> tuple[Cutout, Cutout]:
        """Its shadow and itself."""
        if self._drawn is None or self._drawn[0] is not pose:
            self._drawn = pose, self.cube.shadow(pose), self.cube.drawn(pose, lean, tilt)
        return self._drawn[1:]
