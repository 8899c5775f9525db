"""Where hands are: whatever hides the table, is larger than dice, or reaches in from the edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Box, Image
from vision.settling.areas import cut, grown, scaled
from vision.settling.motion import Plane, change_beyond_shake, relit

HIDES_THE_TABLE = 18
"""Levels of difference from the bare table."""
LEVELS_LEARNED_A_SECOND = 10
"""Slow enough that a hand rests for some seconds before it passes for furniture."""
ARM_AREA, HAND_AREA = 3, 8
"""In dice: the least that counts at the picture's edge, and anywhere."""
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
        self.die_share = USUAL_DIE

    def learn(self, thumbnail: Image, time: float) -> None:
        if time - self._learned_at < 0.5:
            return
        step = round(LEVELS_LEARNED_A_SECOND * min(2, time - self._learned_at))
        look = relit(self._look, thumbnail).astype(np.int16)
        self._look = (look + (thumbnail - look).clip(-step, step)).astype(np.uint8)
        self._learned_at = time

    def hidden_in(self, thumbnail: Image, *, calm: bool) -> Plane:
        hidden = (change_beyond_shake(self._look, thumbnail) > HIDES_THE_TABLE).astype(np.uint8)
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
        return Hands(reach, skin, scale)

    def _large_parts(self, hidden: Plane, dice: Sequence[Box]) -> Plane:
        count, parts, stats, _ = cv2.connectedComponentsWithStats(hidden)
        height, width = hidden.shape
        area = stats[:, cv2.CC_STAT_AREA].astype(float)
        for die in dice:
            x, y = die.centre
            area[parts[min(height - 1, int(y)), min(width - 1, int(x))]] -= WITH_SHADOW * die.area
        at_edge = np.zeros(count, bool)
        at_edge[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = True
        one_die = (self.die_share * max(height, width)) ** 2
        large = area > one_die * np.where(at_edge, ARM_AREA, HAND_AREA)
        large[0] = False
        reach = np.zeros_like(hidden)
        for part in np.flatnonzero(large):
            reach[parts == part] = 255
        return reach


def _all_over(hidden: Plane) -> bool:
    cells = cv2.resize(hidden * 255, (10, 10), interpolation=cv2.INTER_AREA)
    return bool((cells > 8).mean() > 0.7)
