"""Takes frames, and says for each zone when its dice have come to rest.

Each frame is registered to the table, its dice are tracked, and every zone is shown the result.
While nothing moves, frames are only checked for change.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from dicekeeper.vision.dice import Box, Die, Image
from dicekeeper.vision.frames import Frame, same_picture
from dicekeeper.vision.reading import Viewpoint
from dicekeeper.vision.settling.accounts import DieAtRest, Rest
from dicekeeper.vision.settling.areas import WHOLE_PICTURE, Area, Pose
from dicekeeper.vision.settling.motion import differs, thumbnail
from dicekeeper.vision.settling.registration import Registration, SteadyFrame
from dicekeeper.vision.settling.tracking import Models, Reader, Tracker
from dicekeeper.vision.settling.zone_tracker import CALM_AFTER, HELD_FOR, Activity, ZoneTracker

IDLE_CHECK_EVERY = 0.13
"""Seconds between checks of a table where nothing moves. No throw is over so soon."""
BLIND_GAP = 1.5
"""Seconds between two frames, from which no die is followed from one to the other."""
KNOCK = 0.05
"""Of the picture's longer side: how far the camera moves before its tilt is measured again."""


class RestDetector:
    """Where areas overlap, a die belongs to the first."""

    def __init__(
        self,
        reader: Reader,
        areas: Sequence[Area] = (WHOLE_PICTURE,),
        viewpoint: Viewpoint | None = None,
    ) -> None:
        self.areas = tuple(areas)
        self.pose = self._measured_from = Pose()
        self._models = Models(reader, viewpoint)
        self._zones: list[ZoneTracker] = []
        """Empty until the first frame, and after a photo."""
        self._photo_dice: tuple[Die, ...] = ()
        self._idle_on: Image | None = None
        """A thumbnail of the table as it went idle."""
        self._size = (0, 0)
        self._checked_at = self._frame_at = self._key_frame_at = -math.inf
        self._registration: Registration
        self._tracker: Tracker

    @property
    def idle(self) -> bool:
        return self._idle_on is not None

    @property
    def lost(self) -> bool:
        """The camera was turned too far to follow, so the areas are not where they were."""
        return bool(self._zones) and self._registration.lost

    @property
    def activities(self) -> tuple[Activity, ...]:
        return tuple(zone.activity for zone in self._zones) or (Activity.STILL,) * len(self.areas)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those that still lie as at their zone's last rest, where the picture now shows them."""
        return self._photo_dice or tuple(
            replace(known.die, box=self.pose.box(known.place))
            for zone in self._zones
            for known in zone.known.dice
            if known.track in zone.tracks and not known.provisional
        )

    def read_with(self, reader: Reader, expected: Collection[str] | None) -> None:
        models = Models(reader, self._models.viewpoint, expected)
        if models != self._models:
            self._models, self._idle_on = models, None
            for zone in self._zones:
                zone.read_again()

    def skips(self, frame: Frame) -> bool:
        """Whether the table is idle, and this frame shows nothing new. It is then dealt with."""
        idle_on = self._idle_on
        if idle_on is None or frame.photo or frame.size != self._size:
            return False
        if not 0 <= frame.time - self._checked_at < IDLE_CHECK_EVERY:
            due = any(zone.look_at <= frame.time for zone in self._zones)
            if due or differs(idle_on, thumbnail(frame.image, grainy=True)):
                self._idle_on = None
                return False
            self._checked_at = frame.time
        self._frame_at = frame.time
        return True

    def see(self, frame: Frame) -> list[Rest]:
        if frame.photo:
            return self._see_photo(frame)
        if self.skips(frame):
            return []
        gap, self._frame_at, self._checked_at = frame.time - self._frame_at, frame.time, frame.time
        view = SteadyFrame(frame, thumbnail(frame.image), self.pose)
        if not self._zones or self._size != frame.size or gap < 0:
            self._begin(replace(view, pose=Pose()))
            return []
        view = self._follow(view, gap)
        rests = self._completed([zone.see(view, self._models) for zone in self._zones])
        self._idle_if_calm(view)
        return rests

    def finish(self) -> list[Rest]:
        """No more frames are coming for now: whatever was seen is all there is."""
        return self._completed([zone.finish(self._models) for zone in self._zones])

    def _begin(self, view: SteadyFrame) -> None:
        self._zones, self._idle_on, self._photo_dice = [], None, ()
        self.pose, self._size, self._key_frame_at = view.pose, view.frame.size, -math.inf
        self._registration, self._tracker = Registration(view), Tracker(view)
        self._tracker.follow(view, self._models, gap=0, camera_moves=True)
        self._zones = [
            ZoneTracker(n, area, partial(self._is_in, n), self._tracker, self._registration)
            for n, area in enumerate(self.areas)
        ]
        self._take_key_frame(view)

    def _follow(self, view: SteadyFrame, gap: float) -> SteadyFrame:
        """Registers the frame, and brings the tracks up to it."""
        tracker, registration, last = self._tracker, self._registration, self._tracker.last_view
        if same_picture(last.frame.image, view.frame.image):
            tracker.pass_over(view)
            return view
        view = registration.steady(view.frame, view.thumbnail)
        self.pose, size = view.pose, self._size
        die = tracker.hand_detector.die_share * max(size)
        swings = registration.unsure or view.pose.distance(last.pose, size) > die
        tracker.hand_detector.learn(view)
        tracker.follow(view, self._models, gap=gap, camera_moves=swings or gap > BLIND_GAP)
        if registration.wants_a_key_frame and view.time - self._key_frame_at > CALM_AFTER:
            self._take_key_frame(view)
        if view.pose.distance(self._measured_from, size) > KNOCK * max(size):
            self._measure_again()
        return view

    def _completed(self, rests: Iterable[Rest | None]) -> list[Rest]:
        """With what no zone knows by itself: the tilt, and where zones overlap."""
        tilt = self._models.viewpoint.tilt if self._models.viewpoint else None
        return [
            replace(
                rest, dice=tuple(self._placed(each, rest.zone) for each in rest.dice), tilt=tilt
            )
            for rest in rests
            if rest
        ]

    def _placed(self, lying: DieAtRest, zone: int) -> DieAtRest:
        areas = self._areas_at(self.pose.inverse.box(lying.die.box))
        return replace(lying, also_in=frozenset(areas) - {zone})

    def _idle_if_calm(self, view: SteadyFrame) -> None:
        calm_for, registration = view.time - self._moved_at, self._registration
        busy = any(z.activity is not Activity.STILL or z.look_at <= view.time for z in self._zones)
        if busy or calm_for < CALM_AFTER:
            return
        was_lost = registration.lost
        self._take_key_frame(view)
        if registration.lost and not was_lost:
            self._measure_again()
        if calm_for >= HELD_FOR or not (registration.unsure or self._tracker.hands.present):
            self._tracker.hand_detector.take_as_bare(view)
            self._idle_on = thumbnail(view.frame.image, grainy=True)

    @property
    def _moved_at(self) -> float:
        return max(zone.moved_at for zone in self._zones)

    def _take_key_frame(self, view: SteadyFrame) -> None:
        outdated = self._registration.unsure or self._key_frame_at < self._moved_at
        if outdated and view is self._tracker.last_view:
            places = [track.place for track in self._tracker.tracks]
            self._registration.take_key_frame(view, places, self._tracker.moving_hands)
            self._key_frame_at = view.time

    def _measure_again(self) -> None:
        self._measured_from = self.pose
        if self._models.viewpoint:
            self._models.viewpoint.forget()

    def _see_photo(self, frame: Frame) -> list[Rest]:
        """Whatever a photo shows was just thrown."""
        self._photo_dice = tuple(self._models.read_at_rest(frame.image, None))
        self._zones, self._idle_on, self.pose, self._size = [], None, Pose(), frame.size
        zones: list[list[DieAtRest]] = [[] for _ in self.areas]
        for die in self._photo_dice:
            for number in self._areas_at(die.box)[:1]:
                zones[number].append(DieAtRest.new(die))
        return self._completed(Rest(n, frame, tuple(dice)) for n, dice in enumerate(zones))

    def _areas_at(self, place: Box) -> list[int]:
        return [n for n, area in enumerate(self.areas) if area.holds(place.centre, self._size)]

    def _is_in(self, number: int, place: Box) -> bool:
        """A die that lies on a border stays in the zone that knows it."""
        knowing = [n for n, zone in enumerate(self._zones) if zone.known.had_a_die_at(place)]
        return (knowing or self._areas_at(place))[:1] == [number]
