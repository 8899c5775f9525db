"""Plans what hands do with dice, and draws the table at any moment of it."""

import math
from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.practice.arms import Reach, arm
from dicekeeper.vision.practice.cubes import Colour, Pose
from dicekeeper.vision.practice.pieces import Piece

Point: TypeAlias = tuple[float, float]

_PEOPLE: tuple[tuple[Colour, Colour], ...] = (
    ((150, 178, 226), (120, 72, 48)),
    ((72, 104, 152), (70, 64, 150)),
    ((112, 150, 204), (74, 70, 66)),
    ((50, 70, 104), (170, 178, 182)),
)
"""Skin and sleeve."""


class Tabletop:
    """Places are in pixels and times in seconds."""

    def __init__(self, cloth: Image, die: float, chance: Random, spacing: float = 1.36) -> None:
        """Dice land at least `spacing` sides apart, centre to centre. Up to 1.4, some touch."""
        self.pieces: list[Piece] = []
        self.tilt = 0.0
        """Degrees that the camera leans, beyond its usual dozen."""
        self._cloth, self._die, self._chance, self._spacing = cloth, die, chance, spacing
        self._height, self._width = map(int, cloth.shape[:2])
        self._reaches: list[Reach] = []

    @property
    def calm_from(self) -> float:
        ends = [each.rests_at for each in self.pieces] + [each.ends for each in self._reaches]
        return max(ends, default=-math.inf)

    def picture(self, time: float) -> Image:
        picture = self._cloth.copy()
        lying = [(pose, piece) for piece in self.pieces if (pose := piece.pose(time))]
        lying.sort(key=lambda each: (each[0].height, each[0].y))
        for layer in zip(
            *(piece.cutouts(at, self.lean(at), self.tilt) for at, piece in lying), strict=True
        ):
            for cutout in layer:
                cutout.lay_on(picture)
        self._reaches = [reach for reach in self._reaches if reach.ends > time]
        for reach in self._reaches:
            if palm := reach.place(time):
                reach.cutout.lay_on(picture, *palm)
        return picture

    def lean(self, pose: Pose) -> Point:
        """The camera hangs a little in front of the table's middle."""
        across, down = pose.x - self._width / 2, pose.y - self._height / 2
        return 0.4 * across / self._width, 0.4 * down / self._width - 0.22

    def lay(self, piece: Piece, zone: Box, time: float) -> None:
        """With no hand: it is simply there."""
        self.set_down(piece, self.room_for(piece, zone), time, self._chance.uniform(0, math.tau))

    def set_down(self, piece: Piece, spot: Point, time: float, spin: float = 0) -> None:
        piece.put(time, Pose(*spot, piece.cube.showing(piece.face, spin)))
        self._include([piece])

    def reach(self, zone: Box, person: int, time: float) -> Reach:
        """An arm that is about to come in from the edge nearest to the zone."""
        slant = 0.5 * (0.5 - zone.centre[0] / self._width)
        pointing = math.pi - slant if self._from_above(zone) else slant
        reach = Reach(arm(self._die, pointing, *_PEOPLE[person % len(_PEOPLE)]))
        reach.stops.append((time, *self._edge(zone, -4)))
        self._reaches.append(reach)
        return reach

    def withdraw(self, reach: Reach) -> float:
        return reach.go(reach.stops[0][1:], 0.35)

    def pick_up(self, reach: Reach, pieces: Sequence[Piece]) -> None:
        lying = sorted(((p.place[:2], p) for p in pieces if p.place), key=lambda each: each[0])
        for number, (place, piece) in enumerate(lying):
            piece.put(reach.go(place, min(0.2, 0.6 / len(lying)) if number else 0.3), None)

    def throw(self, reach: Reach, pieces: Sequence[Piece], zone: Box) -> float:
        """Each ends showing its `face`. Gives the time at which the last comes to rest."""
        released, start = self.wind_up(reach, pieces, zone)
        for piece in pieces:
            piece.tumble(released, start, self.room_for(piece, zone), self._chance)
        self.withdraw(reach)
        return max(piece.rests_at for piece in pieces)

    def wind_up(self, reach: Reach, pieces: Sequence[Piece], zone: Box) -> tuple[float, Point]:
        """Picks them up to throw. Gives when and where the hand lets go."""
        self.pick_up(reach, pieces)
        self._include(pieces)
        reach.go(self._edge(zone, -0.5), 0.25)
        start = self._edge(zone, 0.8)
        return reach.go(start, 0.15), start

    def heap(self, reach: Reach, pieces: Sequence[Piece], spot: Point) -> None:
        """Picks them up and sets them down side by side, each showing its `face`."""
        self.pick_up(reach, pieces)
        down, (x, y), side = reach.go(spot, 0.3), spot, 1.15 * self._die
        for number, piece in enumerate(pieces):
            self.set_down(
                piece, (x + side * (number % 3 - 1), y + side * (number // 3 - 0.8)), down
            )
        reach.go(spot, 0.2)
        self.withdraw(reach)

    def push(self, reach: Reach, piece: Piece, to: Point) -> None:
        """Under a fingertip, with the same face up."""
        assert piece.place is not None
        behind = 2.2 * self._die * (-1 if reach.stops[0][2] < 0 else 1)
        touched = reach.go((piece.place.x, piece.place.y + behind), 0.3)
        piece.slide(touched, 0.3, to, self._chance.gauss(0, 0.4))
        reach.go((to[0], to[1] + behind), 0.3)

    def room_for(self, piece: Piece, zone: Box) -> Point:
        """Anywhere free, or in a crowded zone the freest place that was tried."""
        side = piece.cube.side
        rim = min(side + self._height / 40, zone.width / 2, zone.height / 2)
        others = [(p.place, p.cube.side) for p in self.pieces if p.place and p is not piece]

        def clearance(spot: Point) -> float:
            gaps = (2 * math.dist(spot, at[:2]) / (side + other) for at, other in others)
            return min([self._spacing, *gaps])

        across, down = (zone.left + rim, zone.right - rim), (zone.top + rim, zone.bottom - rim)
        spots = [(self._chance.uniform(*across), self._chance.uniform(*down)) for _ in range(40)]
        return max(spots, key=clearance)

    def _include(self, pieces: Sequence[Piece]) -> None:
        self.pieces += [piece for piece in pieces if piece not in self.pieces]

    def _from_above(self, zone: Box) -> bool:
        return zone.centre[1] < 0.45 * self._height

    def _edge(self, zone: Box, dice_inside: float) -> Point:
        inside = dice_inside * self._die
        return zone.centre[0], inside if self._from_above(zone) else self._height - inside
