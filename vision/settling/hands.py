"""A guess at where hands are. It may delay a roll or raise a question, and never drops a die."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.settling.areas import Pose, cut, grown, scaled
from dicekeeper.vision.settling.motion import Plane, change_beyond_shake, light_on, relit
from dicekeeper.vision.settling.registration import SteadyFrame

HIDES_THE_TABLE = 18
"""Levels of difference from the bare table."""
LEVELS_LEARNED_A_SECOND = 10
LEARNED_UNDER_A_HAND_AFTER = 1.5
"""Seconds. A hand has to rest for some before it passes for furniture, whatever its colour."""
ARM_AREA, HAND_AREA = 3, 8
"""In dice: the least that counts near the edge or where a hand just was, and anywhere."""
NEAR_THE_EDGE = 1.2
"""In dice. A sleeve can be the colour of the tray's rim, which cuts the arm off from the edge."""
WITH_SHADOW = 1.3
USUAL_DIE = 0.045
"""As a share of the picture's longer side, until a die has been read for sure."""

_SKIN_YCRCB = np.array([25, 134, 75]), np.array([255, 180, 130])


@dataclass(frozen=True)
class Hands:
    """Its methods take places on the table."""

    reach: Plane
    """Hands, sleeves and their deeper shadows, over a thumbnail."""
    thumbnail: Image
    bare_table: Image
    pose: Pose
    scale: float

    @property
    def present(self) -> bool:
        return bool(self.reach.any())

    def are_near(self, die: Box) -> bool:
        """A hand or its shadow."""
        return self._share(self.reach, grown(die, 1.8)) > 0.03

    def touch(self, die: Box) -> bool:
        return self.are_near(die) and self._share(self._solid, grown(die, 1.6)) > 0.05

    def hold(self, die: Box) -> bool:
        return self.are_near(die) and self._share(self._solid, grown(die, 2)) > 0.3

    def cover(self, place: Box) -> bool:
        return self._share(self.reach, place) > 0.3

    def leave_unexplained(self, moving: Plane, before: "Hands") -> Plane:
        """The motion that is no hand's."""
        around = cv2.dilate(self.reach | before.reach, np.ones((7, 7), np.uint8))
        return np.asarray(cv2.subtract(moving, around), np.uint8)

    @cached_property
    def _solid(self) -> Plane:
        """Without shadows that came or went, which change all colours of the table alike."""
        bare = relit(self.bare_table, self.thumbnail)
        blue, green, red = cv2.split(cv2.divide(self.thumbnail, bare, scale=128))
        most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
        tinted = (cv2.subtract(most, least) > 40) | (most < 45)
        skin = cv2.inRange(cv2.cvtColor(self.thumbnail, cv2.COLOR_BGR2YCrCb), *_SKIN_YCRCB)
        return np.asarray(self.reach * ((skin > 0) | tinted), np.uint8)

    def _share(self, plane: Plane, place: Box) -> float:
        part = cut(plane, scaled(self.pose.box(place), self.scale))
        return int(np.count_nonzero(part)) / max(1, part.size)


class HandDetector:
    """A hand is whatever hides the table and is large, at the edge, or where a hand just was."""

    def __init__(self, first: SteadyFrame) -> None:
        self.die_share = USUAL_DIE
        self._bare, self._pose, self._learned_at = first.thumbnail, first.pose, first.time
        self._last_reach = np.zeros(first.thumbnail.shape[:2], np.uint8)
        self._covered_for = np.zeros(first.thumbnail.shape[:2])

    def learn(self, view: SteadyFrame) -> None:
        """Takes lasting changes into the look of the bare table, a little at a time."""
        if view.time - self._learned_at < 0.5:
            return
        seconds, covered = min(2, view.time - self._learned_at), self._last_reach > 0
        self._covered_for = (self._covered_for + seconds) * covered
        bare = relit(view.aligned(self._bare, self._pose), view.thumbnail).astype(np.int16)
        step = round(LEVELS_LEARNED_A_SECOND * seconds)
        learned = (view.thumbnail - bare).clip(-step, step)
        learned[covered & (self._covered_for < LEARNED_UNDER_A_HAND_AFTER)] = 0
        self._bare = (bare + learned).astype(np.uint8)
        self._pose, self._learned_at = view.pose, view.time

    def take_as_bare(self, view: SteadyFrame) -> None:
        self._bare, self._pose, self._learned_at = view.thumbnail, view.pose, view.time
        self._last_reach = np.zeros_like(self._last_reach)

    def hidden_in(self, view: SteadyFrame, *, calm: bool) -> tuple[Plane, Image]:
        """Where the table is hidden, and how it looks bare."""
        bare = view.aligned(self._bare, self._pose)
        change = change_beyond_shake(bare, view.thumbnail)
        hidden = (change > HIDES_THE_TABLE * light_on(view.thumbnail)).astype(np.uint8)
        if calm and _all_over(hidden):
            # Another lamp or another cloth: no hand is that large.
            self.take_as_bare(view)
            hidden[:] = 0
        return hidden, bare

    def hands(self, view: SteadyFrame, hidden: Plane, bare: Image, dice: Sequence[Box]) -> Hands:
        boxes = [view.in_thumbnail(die) for die in dice]
        reach = self._large_parts(hidden, boxes)
        for box in boxes:
            cut(reach, grown(box, 1.2))[:] = 0
        self._last_reach = reach
        return Hands(reach, view.thumbnail, bare, view.pose, view.scale)

    def _large_parts(self, hidden: Plane, dice: Sequence[Box]) -> Plane:
        count, labels, stats, _ = cv2.connectedComponentsWithStats(hidden)
        parts = np.asarray(labels, np.int32)
        height, width = hidden.shape
        area = stats[:, cv2.CC_STAT_AREA].astype(float)
        for die in dice:
            x, y = die.centre
            if 0 <= x < width and 0 <= y < height:
                area[parts[int(y), int(x)]] -= WITH_SHADOW * die.area
        side = self.die_share * max(height, width)
        rim = math.ceil(NEAR_THE_EDGE * min(side, USUAL_DIE * max(height, width)))
        likely = np.zeros(count, bool)
        for place in (np.s_[:rim], np.s_[-rim:], np.s_[:, :rim], np.s_[:, -rim:]):
            likely[parts[place]] = True
        likely[parts[self._last_reach > 0]] = True
        large = area > side**2 * np.where(likely, ARM_AREA, HAND_AREA)
        large[0] = False
        reach = np.zeros_like(hidden)
        if not large.any():
            return reach
        for part in np.flatnonzero(large):
            reach[parts == part] = 255
        # Over a table of its own colour, only a hand's outline shows.
        palm = np.ones((2 * rim + 1,) * 2, np.uint8)
        closed = cv2.morphologyEx(reach, cv2.MORPH_CLOSE, palm, borderValue=0)
        return np.asarray(closed, np.uint8) | reach


def _all_over(hidden: Plane) -> bool:
    cells = cv2.resize(hidden * 255, (10, 10), interpolation=cv2.INTER_AREA)
    return bool((cells > 8).mean() > 0.7)
