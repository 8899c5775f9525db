"""Keeps a track on every die in the picture, using the models as seldom as it can."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from statistics import median
from typing import Protocol

import numpy as np

from vision.dice import Box, Die, Image
from vision.frames import Frame
from vision.settling.areas import apart, cut, scaled
from vision.settling.hands import BareTable, Hands
from vision.settling.motion import Plane
from vision.settling.tracks import STILL_FOR, Track

SEARCH_EVERY = 0.19
"""Seconds, while only hands move."""
HAND_LINGERS = 0.3
"""Seconds. A die that is first seen where a hand was so lately may have been set down there."""


class Reader(Protocol):
    def find(self, image: Image) -> list[Box]: ...

    def read_boxes(
        self, image: Image, boxes: Sequence[Box], expected: Collection[str] | None = None
    ) -> list[Die | None]: ...


class Tracking:
    """For one unbroken run of frames."""

    def __init__(self, small: Image, time: float) -> None:
        self.tracks: list[Track] = []
        self.table = BareTable(small, time)
        self._hands: deque[tuple[float, Hands]] = deque()
        self._moved_at = np.full(small.shape[:2], -math.inf)
        self._searched_at = self._stirred_at = -math.inf

    @property
    def hands(self) -> Hands:
        return self._hands[-1][1]

    def follow(self, frame: Frame, small: Image, moving: Plane, reader: Reader) -> list[Box]:
        """Gives the places where a die stirred with no hand near. A thumbnail can miss that."""
        while len(self._hands) > 1 and frame.time - self._hands[0][0] > HAND_LINGERS:
            self._hands.popleft()
        before = [hands for _, hands in self._hands]
        scale = max(small.shape[:2]) / max(frame.image.shape[:2])
        hidden = self.table.hidden_in(small, calm=not moving.any())
        hands = None
        if not self._search_is_due(frame):
            hands = self.table.hands(small, hidden, [each.box for each in self.tracks], scale)
        boxes = []
        if hands is None or not hands.explain(moving, before[-1]):
            boxes, self._searched_at = reader.find(frame.image), frame.time
            hands = self.table.hands(small, hidden, boxes, scale)
        self._hands.append((frame.time, hands))
        lost = [track for track in self.tracks if not track.follow(frame.image, boxes)]
        self.tracks = [track for track in self.tracks if track not in lost]
        if stirred := [track.box for track in lost if not hands.touch(track.box)]:
            self._stirred_at = frame.time
        self._moved_at[moving > 0] = frame.time
        for box in boxes:
            if all(apart(box, track.box) > 0.4 for track in self.tracks):
                # A die that is found late, as in a heap, was not seen rolling.
                just_came = self._lately_moved(scaled(box, scale), frame.time) or any(
                    track.rolled and apart(box, track.box) < 1 for track in lost
                )
                rolled = just_came and _came_alone(box, hands, before)
                self.tracks.append(Track.begin(frame, box, rolled=rolled))
        for track in self.tracks:
            if track.held or not track.steady:
                track.held = not track.rolled and hands.hold(track.box)
                track.held_for = frame.time - track.since if track.held else track.held_for
        return stirred

    def read(
        self, image: Image, reader: Reader, expected: Collection[str] | None, *, distinct: bool
    ) -> None:
        due = [
            track
            for track in self.tracks
            if not track.held
            and ((distinct and track.wants_reading) or (track.steady and not track.read_count))
        ]
        if due:
            dice = reader.read_boxes(image, [track.box for track in due], expected)
            for track, die in zip(due, dice, strict=True):
                track.add_reading(die)
            if sizes := [t.box.size for t in self.tracks if t.verdict and t.verdict.sure]:
                self.table.die_share = median(sizes) / max(image.shape[:2])

    def _lately_moved(self, place: Box, time: float) -> bool:
        return bool((cut(self._moved_at, place) >= time - SEARCH_EVERY).any())

    def _search_is_due(self, frame: Frame) -> bool:
        """A die that has been seen twice in one place is followed by its pixels, until it stirs."""
        time = frame.time
        if time - self._searched_at >= SEARCH_EVERY or time - self._stirred_at < STILL_FOR:
            return True
        free = (track for track in self.tracks if not self.hands.touch(track.box))
        return any(track.frames < 2 or not track.stays(frame.image) for track in free)


def _came_alone(die: Box, now: Hands, before: Sequence[Hands]) -> bool:
    if not before or now.touch(die) or before[-1].touch(die):
        return False
    return not any(hands.hide(die) for hands in before)
