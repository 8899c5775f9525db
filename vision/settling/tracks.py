"""Follows a die for as long as it lies still. Once it moves, it is a new track."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.dice import Box, Die, Image
from vision.frames import Frame
from vision.settling.agreement import agreed
from vision.settling.areas import apart
from vision.settling.motion import Plane

STILL_FOR = 0.13
"""Seconds. Players leave dice lying for as little as a third of one."""
DISTINCT_FRAMES = 3
REPEATED_FOR = 0.5
"""Seconds after which repeats of one frame do count: a clean video repeats a still scene."""
SAME_PLACE = 0.15
"""Widths of a die. The detector's boxes jitter, and so does a camera in a hand."""
SAME_LOOK = 0.88
"""Correlation. A die that spins on the spot keeps its box and loses this."""
READINGS_KEPT = 5
ENOUGH_READINGS, MOST_READINGS = 3, 8
SHARPER = 1.15
"""Times. A doubt that came of a hunting focus is worth another try once the focus is back."""

_PATCH, _SLACK, _BLANK = 20, 3, 5


@dataclass(eq=False)
class Track:
    box: Box
    since: float
    rolled: bool
    """It got here with no hand near it."""
    look: Plane
    """Its middle when first seen, with some slack around it."""
    first_box: Box
    frames: int = 1
    steady: bool = False
    held: bool = False
    held_for: float = 0
    read_count: int = 0
    readings: deque[Die | None] = field(default_factory=lambda: deque(maxlen=READINGS_KEPT))
    verdict: Die | None = None
    doubted_sharpness: float = math.inf

    @classmethod
    def begin(cls, frame: Frame, box: Box, *, rolled: bool) -> "Track":
        return cls(box, frame.time, rolled, _patch(frame.image, box), box)

    @property
    def die(self) -> Die | None:
        return self.verdict and replace(self.verdict, box=self.box)

    @property
    def lies(self) -> bool:
        return self.steady and not self.held

    @property
    def wants_reading(self) -> bool:
        return self.frames > 1 and (self.read_count < ENOUGH_READINGS or self.wants_second_look)

    @property
    def wants_second_look(self) -> bool:
        doubtful = self.verdict is not None and not self.verdict.sure
        return doubtful and self.read_count < MOST_READINGS

    def add_reading(self, die: Die | None) -> None:
        self.readings.append(die)
        self.read_count += 1
        self.verdict = agreed(self.readings)

    def read_afresh(self) -> None:
        """The light or the reader changed. The verdict stands until the next reading."""
        self.readings.clear()
        self.read_count = 0

    def age(self, time: float) -> None:
        needed = STILL_FOR if self.frames >= DISTINCT_FRAMES else REPEATED_FOR
        self.steady = self.steady or time - self.since >= needed

    def follow(self, image: Image, boxes: Sequence[Box]) -> bool:
        """The pixels decide, so a die that the detector misses for a frame is not lost."""
        near = [box for box in boxes if apart(box, self.box) < SAME_PLACE]
        box = min(near, key=lambda each: apart(each, self.box), default=self.box)
        if not self.steady and apart(box, self.first_box) > SAME_PLACE:
            return False
        if not any(self._looks_the_same(image, place) for place in {box, self.box}):
            return False
        self.box = box
        self.frames += 1
        if self.verdict and not self.verdict.sure:
            self._notice_focus(_sharpness(_patch(image, box)))
        return True

    def stays(self, image: Image) -> bool:
        return self._looks_the_same(image, self.box)

    def _notice_focus(self, sharpness: float) -> None:
        if sharpness > SHARPER * self.doubted_sharpness:
            self.read_afresh()
            self.doubted_sharpness = sharpness
        self.doubted_sharpness = min(self.doubted_sharpness, sharpness)

    def _looks_the_same(self, image: Image, box: Box) -> bool:
        x, y = box.centre
        half = self.first_box.size / 2
        return alike(self.look, _patch(image, Box(x - half, y - half, x + half, y + half)))


def alike(look: Plane, other: Plane) -> bool:
    """The same face at the same angle, in any light."""
    middle = look[_SLACK:-_SLACK, _SLACK:-_SLACK]
    if middle.std() < _BLANK:
        # A blank or dim face has too little pattern to correlate.
        return bool(cv2.matchTemplate(other, middle, cv2.TM_SQDIFF).min() < _BLANK**2 * middle.size)
    return bool(cv2.matchTemplate(other, middle, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)


def _sharpness(patch: Plane) -> float:
    return float(cv2.Laplacian(patch, cv2.CV_32F).std() / (patch.std() + _BLANK))


def _patch(image: Image, box: Box) -> Plane:
    side = _PATCH + 2 * _SLACK
    span = max(1, round(0.8 * box.size * side / _PATCH))
    grey = cv2.cvtColor(cv2.getRectSubPix(image, (span, span), box.centre), cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (3, 3), 0), np.uint8)
