"""Watches frames, and says for each area when its dice have come to rest."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

import cv2

from vision.dice import Box, Die, Image
from vision.frames import Frame, same_picture
from vision.settling.areas import WHOLE_PICTURE, Area, apart
from vision.settling.arrivals import Arrivals, just_thrown
from vision.settling.hands import BareTable, Hands
from vision.settling.lying import Arrival, Lying, Sighting
from vision.settling.motion import change_beyond_shake, differs, thumbnail
from vision.settling.tracks import STILL_FOR, Track

WAKES, MOVES = 12, 20
"""Peak levels of change: since the area went to sleep, and since the last frame."""
CALM_ANYWAY_AFTER = 1.5
"""Seconds of unchanged dice, after which a fidgeting hand no longer matters."""
ASLEEP_AFTER = 0.3
GLANCE_EVERY = 0.09
"""Seconds between looks at a table where nothing moves. No throw is over so soon."""
HELD_TOO_LONG = 2.0
"""Seconds. A hand that rests for longer may have been learned as table, with dice in its palm."""
HAND_LINGERS = 0.2
"""Seconds. A die that is first seen where a hand was so lately may have been set down there."""
BLIND_GAP = 1.5
"""Seconds between frames in which anything may have happened."""
NEW_LIGHT = 1.5
"""Times brighter."""


class Reader(Protocol):
    def find(self, image: Image) -> list[Box]: ...

    def read_boxes(
        self, image: Image, boxes: Sequence[Box], expected: Collection[str] | None = None
    ) -> list[Die | None]: ...


class Activity(Enum):
    STILL = auto()
    MOVING = auto()
    READING = auto()


@dataclass(frozen=True)
class Rest:
    """The dice of an area, whenever they, their readings or `final` have changed."""

    area: int
    frame: Frame
    dice: tuple[Lying, ...]
    final: bool
    """Nothing else moves there and every die has had its second look: no more is to come."""


@dataclass(eq=False)
class _Watch:
    area: Area
    arrivals: Arrivals = field(default_factory=Arrivals)
    activity: Activity = Activity.STILL
    asleep_on: Image | None = None
    moved_at: float = 0
    changed_at: float = 0
    dice: object = None
    final: bool = False


class Settler:
    def __init__(self, reader: Reader, areas: Sequence[Area] = (WHOLE_PICTURE,)) -> None:
        self._reader = reader
        self._expected: Collection[str] | None = None
        self._watches = [_Watch(area) for area in areas]
        self._tracks: list[Track] = []
        self._last: tuple[Frame, Image] | None = None
        self._table: BareTable
        self._hands: deque[tuple[float, Hands]] = deque()
        self._opened_at = 0.0
        self._brightest = 0.0

    @property
    def activities(self) -> tuple[Activity, ...]:
        return tuple(watch.activity for watch in self._watches)

    @property
    def dice(self) -> tuple[Die, ...]:
        """All that lie still in the picture, within an area or not."""
        return _dice_of(self._tracks)

    def read_with(self, reader: Reader, expected: Collection[str] | None) -> None:
        if (reader, expected) != (self._reader, self._expected):
            self._reader, self._expected = reader, expected
            for track in self._tracks:
                track.read_afresh()
            for watch in self._watches:
                watch.asleep_on = None

    def see(self, frame: Frame) -> list[Rest]:
        if frame.photo:
            return self._see_photo(frame)
        if self._dozes(frame):
            return []
        small = thumbnail(frame.image)
        before, small_before = self._previous(frame, small)
        self._last = frame, small
        self._table.learn(small, frame.time)
        awake = [watch for watch in self._watches if self._wakes(watch, small)]
        if not awake:
            return []
        moving = change_beyond_shake(small_before, small) > MOVES
        distinct = before is frame or not same_picture(before.image, frame.image)
        if distinct:
            self._follow(frame, small, calm=not moving.any())
        for track in self._tracks:
            track.age(frame.time)
        self._read(frame.image, distinct=distinct)
        for watch in awake:
            if watch.area.of(moving).any():
                watch.moved_at = frame.time
        return [rest for watch in awake if (rest := self._judge(watch, frame, small))]

    def _dozes(self, frame: Frame) -> bool:
        if self._last is None or any(watch.asleep_on is None for watch in self._watches):
            return False
        return 0 <= frame.time - self._last[0].time < GLANCE_EVERY

    def _previous(self, frame: Frame, small: Image) -> tuple[Frame, Image]:
        """This very frame, when there is none to compare it with."""
        brightness = float(cv2.mean(small)[1])
        if brightness > NEW_LIGHT * self._brightest:
            # Dice that a lamp or a waking camera brings to light were there all along.
            self._brightest, self._opened_at = brightness, frame.time
        if self._last is not None:
            last, small_last = self._last
            if last.image.shape == frame.image.shape and 0 <= frame.time - last.time < BLIND_GAP:
                return last, small_last
        self._table = BareTable(small, frame.time)
        self._tracks, self._opened_at = [], frame.time
        self._hands.clear()
        for watch in self._watches:
            watch.asleep_on, watch.moved_at = None, frame.time
        return frame, small

    def _wakes(self, watch: _Watch, small: Image) -> bool:
        if watch.asleep_on is None:
            return True
        then, now = watch.area.of(watch.asleep_on), watch.area.of(small)
        brighter = cv2.mean(now)[1] > NEW_LIGHT * cv2.mean(then)[1]
        if brighter:
            for track in self._tracks:
                track.read_afresh()
        if brighter or differs(then, now, WAKES):
            watch.asleep_on = None
        return watch.asleep_on is None

    def _follow(self, frame: Frame, small: Image, *, calm: bool) -> None:
        boxes = self._reader.find(frame.image)
        scale = max(small.shape[:2]) / max(frame.image.shape[:2])
        now = self._table.hands(small, boxes, scale, calm=calm)
        while len(self._hands) > 1 and frame.time - self._hands[0][0] > HAND_LINGERS:
            self._hands.popleft()
        before = [hands for _, hands in self._hands]
        self._hands.append((frame.time, now))
        self._tracks = [track for track in self._tracks if track.follow(frame.image, boxes)]
        for box in boxes:
            if all(apart(box, track.box) > 0.4 for track in self._tracks):
                handled = now.touch(box) or any(hands.hide(box) for hands in before)
                alone = bool(before) and not handled and not before[-1].touch(box)
                self._tracks.append(Track.begin(frame, box, rolled=alone))
        for track in self._tracks:
            if track.held or not track.steady:
                track.held = not track.rolled and now.hold(track.box)
                track.held_for = frame.time - track.since if track.held else track.held_for

    def _read(self, image: Image, *, distinct: bool) -> None:
        due = [
            track
            for track in self._tracks
            if not track.held
            and ((distinct and track.wants_reading) or (track.steady and not track.read_count))
        ]
        if due:
            dice = self._reader.read_boxes(image, [track.box for track in due], self._expected)
            for track, die in zip(due, dice, strict=True):
                track.add_reading(die)

    def _judge(self, watch: _Watch, frame: Frame, small: Image) -> Rest | None:
        hands, time = self._hands[-1][1], frame.time
        tracks = self._tracks_in(watch, frame)
        watch.arrivals.watch([track.box for track in tracks], time)
        lying = [track for track in tracks if track.steady and not track.held]
        calm = time - watch.moved_at >= STILL_FOR
        if any(not track.steady and not hands.touch(track.box) for track in tracks):
            watch.activity = Activity.READING if watch.moved_at < time else Activity.MOVING
            watch.changed_at = time
            return None
        dice = [(track, die.face, die.sure) for track in lying if (die := track.verdict)]
        changed = dice != watch.dice
        if changed:
            watch.dice, watch.changed_at = dice, time
        done = len(lying) == len(tracks) and not any(
            track.wants_reading and track.verdict and not track.verdict.sure for track in lying
        )
        final = (calm and done) or time - watch.changed_at >= CALM_ANYWAY_AFTER
        watch.activity = Activity.STILL if calm else Activity.MOVING
        if final and len(lying) == len(tracks) and time - watch.moved_at >= ASLEEP_AFTER:
            watch.asleep_on = small
        if not changed and (watch.final or not final):
            return None
        watch.final = final
        sightings = [Sighting(die, t.look, self._arrival(t)) for t in lying if (die := t.die)]
        number = self._watches.index(watch)
        return Rest(number, frame, watch.arrivals.rest(sightings, time, hands.hide), final)

    def _arrival(self, track: Track) -> Arrival:
        if track.since - self._opened_at < 0.1 or track.held_for > HELD_TOO_LONG:
            return Arrival.FOUND
        return Arrival.ROLLED if track.rolled else Arrival.APPEARED

    def _see_photo(self, frame: Frame) -> list[Rest]:
        self._last = None
        boxes = self._reader.find(frame.image)
        self._tracks = [Track.begin(frame, box, rolled=True) for box in boxes]
        dice = self._reader.read_boxes(frame.image, boxes, self._expected)
        for track, die in zip(self._tracks, dice, strict=True):
            track.add_reading(die)
            track.steady = True
        rests = []
        for number, watch in enumerate(self._watches):
            tracks = self._tracks_in(watch, frame)
            rests.append(Rest(number, frame, just_thrown(_dice_of(tracks), frame.time), final=True))
        return rests

    def _tracks_in(self, watch: _Watch, frame: Frame) -> list[Track]:
        """Where areas overlap, a die belongs to the first."""
        bounds = [(each, each.area.in_pixels(frame.image)) for each in self._watches]
        return [
            track
            for track in self._tracks
            if next((each for each, box in bounds if box.holds(track.first_box.centre)), None)
            is watch
        ]


def _dice_of(tracks: Sequence[Track]) -> tuple[Die, ...]:
    return tuple(die for track in tracks if track.steady and not track.held and (die := track.die))
