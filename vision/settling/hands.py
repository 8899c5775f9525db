"""Where hands are: whatever hides the table, is larger than dice, or reaches in from the edge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Box, Image
from vision.settling.areas import cut, grown, scaled
from vision.settling.motion import Plane, change_beyond_shake, light_on, relit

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
    reach: Plane
    """Hands, sleeves and their deeper shadows."""
    skin: Plane
    scale: float
    """From a frame's pixels to those of the two planes."""

    def touch(self, die: Box) -> bool:
        return self._share(self.reach, grown(die, 1.8)) > 0.03

    def hold(self, die: Box) -> bool:
        return self._share(self.skin, grown(die, 1.8)) > 0.12

    def hide(self, place: Box) -> bool:
        return self._share(self.reach, place) > 0.3

    def explain(self, moving: Plane, before: "Hands") -> bool:
        """Whether nothing but hands moved."""
        around = cv2.dilate(self.reach | before.reach, np.ones((7, 7), np.uint8))
        return not cv2.countNonZero(cv2.subtract(moving, around))

    def _share(self, plane: Plane, box: Box) -> float:
        part = cut(plane, scaled(box, self.scale))
        return np.count_nonzero(part) / max(1, part.size)


class BareTable:
    """Remembers how the table looks with nobody reaching over it."""

    def __init__(self, thumbnail: Image, time: float) -> None:
        self._look = thumbnail
        self._learned_at = time
        self._last_reach = np.zeros(thumbnail.shape[:2], np.uint8)
        self._covered_for = np.zeros(thumbnail.shape[:2])
        self.die_share = USUAL_DIE

    def learn(self, thumbnail: Image, time: float) -> None:
        if time - self._learned_at < 0.5:
            return
        seconds, covered = min(2, time - self._learned_at), self._last_reach > 0
        self._covered_for = (self._covered_for + seconds) * covered
        look = relit(self._look, thumbnail).astype(np.int16)
        step = round(LEVELS_LEARNED_A_SECOND * seconds)
        learned = (thumbnail - look).clip(-step, step)
        learned[covered & (self._covered_for < LEARNED_UNDER_A_HAND_AFTER)] = 0
        self._look = (look + learned).astype(np.uint8)
        self._learned_at = time

    def hidden_in(self, thumbnail: Image, *, calm: bool) -> Plane:
        change = change_beyond_shake(self._look, thumbnail)
        hidden = (change > HIDES_THE_TABLE * light_on(thumbnail)).astype(np.uint8)
        if calm and _all_over(hidden):
            # Another lamp, another cloth, or the camera was turned: no hand is that large.
            self._look = thumbnail
            hidden[:] = 0
        return hidden

    def hands(self, thumbnail: Image, hidden: Plane, dice: Sequence[Box], scale: float) -> Hands:
        boxes = [scaled(die, scale) for die in dice]
        reach = self._large_parts(hidden, boxes)
        toned = cv2.inRange(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2YCrCb), *_SKIN_YCRCB)
        # Skin inside a box still counts: what looks like a die may be a fist.
        skin = np.asarray(toned, np.uint8) & reach
        for box in boxes:
            cut(reach, grown(box, 1.2))[:] = 0
        self._last_reach = reach
        return Hands(reach, skin, scale)

    def _large_parts(self, hidden: Plane, dice: Sequence[Box]) -> Plane:
        count, labels, stats, _ = cv2.connectedComponentsWithStats(hidden)
        parts = np.asarray(labels, np.int32)
        height, width = hidden.shape
        area = stats[:, cv2.CC_STAT_AREA].astype(float)
        for die in dice:
            x, y = die.centre
            area[parts[min(height - 1, int(y)), min(width - 1, int(x))]] -= WITH_SHADOW * die.area
        side = self.die_share * max(height, width)
        rim = math.ceil(NEAR_THE_EDGE * min(side, USUAL_DIE * max(height, width)))
        likely = np.zeros(count, bool)
        for place in (np.s_[:rim], np.s_[-rim:], np.s_[:, :rim], np.s_[:, -rim:]):
            likely[parts[place]] = True
        likely[parts[self._last_reach > 0]] = True
        large = area > side**2 * np.where(likely, ARM_AREA, HAND_AREA)
        large[0] = False
        reach = np.zeros_like(hidden)
        for part in np.flatnonzero(large):
            reach[parts == part] = 255
        palm = np.ones((2 * rim + 1,) * 2, np.uint8)
        # Over a table of its own colour, only a hand's outline shows.
        return (
            np.asarray(cv2.morphologyEx(reach, cv2.MORPH_CLOSE, palm, borderValue=0), np.uint8)
            | reach
        )


def _all_over(hidden: Plane) -> bool:
    cells = cv2.resize(hidden * 255, (10, 10), interpolation=cv2.INTER_AREA)
    return bool((cells > 8).mean() > 0.7)
