"""Watches frames, and says for each area when its dice have come to rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import cv2

from vision.dice import Box, Die, Image
from vision.frames import Frame, same_picture
from vision.settling.areas import WHOLE_PICTURE, Area
from vision.settling.arrivals import Arrivals, just_thrown
from vision.settling.lying import Arrival, Lying, Sighting
from vision.settling.motion import differs, moved, thumbnail
from vision.settling.tracking import Reader, Tracking
from vision.settling.tracks import STILL_FOR, Track

CALM_ANYWAY_AFTER = 1.5
"""Seconds of unchanged dice, after which a fidgeting hand no longer matters."""
ASLEEP_AFTER = 0.3
GLANCE_EVERY = 0.09
"""Seconds between looks at a table where nothing moves. No throw is over so soon."""
HELD_TOO_LONG = 2.0
"""Seconds. A hand that rests for longer may have been learned as table, with dice in its palm."""
BLIND_GAP = 1.5
"""Seconds between frames in which anything may have happened."""
NEW_LIGHT = 1.5
"""Times brighter."""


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
        self.dice: tuple[Die, ...] = ()
        """All that lie still in the picture, within an area or not."""
        self._reader = reader
        self._expected: Collection[str] | None = None
        self._watches = [_Watch(area) for area in areas]
        self._last: tuple[Frame, Image] | None = None
        self._tracking: Tracking
        self._opened_at = 0.0
        self._brightest = 0.0

    @property
    def activities(self) -> tuple[Activity, ...]:
        return tuple(watch.activity for watch in self._watches)

    def read_with(self, reader: Reader, expected: Collection[str] | None) -> None:
        if (reader, expected) != (self._reader, self._expected):
            self._reader, self._expected = reader, expected
            self._read_afresh()

    def see(self, frame: Frame) -> list[Rest]:
        if frame.photo:
            return self._see_photo(frame)
        if self._dozes(frame):
            return []
        small = thumbnail(frame.image)
        before, small_before = self._previous(frame, small)
        self._last, tracking = (frame, small), self._tracking
        tracking.table.learn(small, frame.time)
        awake = [watch for watch in self._watches if self._wakes(watch, small)]
        if not awake:
            return []
        moving = moved(small_before, small)
        distinct = before is frame or not same_picture(before.image, frame.image)
        stirred = tracking.follow(frame, small, moving, self._reader) if distinct else []
        for track in tracking.tracks:
            track.age(frame.time)
        tracking.read(frame.image, self._reader, self._expected, distinct=distinct)
        self.dice = tuple(die for each in tracking.tracks if each.lies and (die := each.die))
        for watch in awake:
            if watch.area.of(moving).any() or watch in {
                self._watch_over(b, frame) for b in stirred
            }:
                watch.moved_at = frame.time
        return [rest for watch in awake if (rest := self._judge(watch, frame, small))]

    def _read_afresh(self) -> None:
        for track in self._tracking.tracks if self._last else ():
            track.read_afresh()
        for watch in self._watches:
            watch.asleep_on = None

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
            self._read_afresh()
        if self._last is not None:
            last, small_last = self._last
            if last.image.shape == frame.image.shape and 0 <= frame.time - last.time < BLIND_GAP:
                return last, small_last
        self._tracking, self._opened_at = Tracking(small, frame.time), frame.time
        for watch in self._watches:
            watch.asleep_on, watch.moved_at = None, frame.time
        return frame, small

    def _wakes(self, watch: _Watch, small: Image) -> bool:
        then = watch.asleep_on
        if then is not None and differs(watch.area.of(then), watch.area.of(small)):
            watch.asleep_on = None
        return watch.asleep_on is None

    def _judge(self, watch: _Watch, frame: Frame, small: Image) -> Rest | None:
        hands, time = self._tracking.hands, frame.time
        tracks = [t for t in self._tracking.tracks if self._watch_over(t.first_box, frame) is watch]
        watch.arrivals.watch([track.box for track in tracks], time, hands.touch)
        if any(not track.steady and not hands.touch(track.box) for track in tracks):
            watch.activity = Activity.READING if watch.moved_at < time else Activity.MOVING
            watch.changed_at = time
            return None
        lying = [track for track in tracks if track.lies]
        dice = [(track, die.face, die.sure) for track in lying if (die := track.verdict)]
        changed = dice != watch.dice
        if changed:
            watch.dice, watch.changed_at = dice, time
        calm = time - watch.moved_at >= STILL_FOR
        done = len(lying) == len(tracks) and not any(track.wants_second_look for track in lying)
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
        boxes = self._reader.find(frame.image)
        self.dice = tuple(filter(None, self._reader.read_boxes(frame.image, boxes, self._expected)))
        self._last, rests = None, []
        for number, watch in enumerate(self._watches):
            dice = (die for die in self.dice if self._watch_over(die.box, frame) is watch)
            rests.append(Rest(number, frame, just_thrown(dice, frame.time), final=True))
        return rests

    def _watch_over(self, die: Box, frame: Frame) -> _Watch | None:
        """Where areas overlap, a die belongs to the first."""
        over = (w for w in self._watches if w.area.in_pixels(frame.image).holds(die.centre))
        return next(over, None)
