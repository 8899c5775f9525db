"""Takes frames, and says for each zone when its dice have come to rest.

A frame is steadied, its dice are tracked, and a zone at rest is read by a second witness.
"""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from vision.dice import Box, Die
from vision.frames import Frame, same_picture
from vision.reading import Viewpoint
from vision.settling.accounts import Doubt, Evidence, Ledger, Lying, Origin, Rest
from vision.settling.areas import WHOLE_PICTURE, Area, Pose, cut, grown, scaled
from vision.settling.hands import Hands
from vision.settling.motion import differs, thumbnail
from vision.settling.registration import Registration, Steadied
from vision.settling.tracking import SLOW, FaceUp, Models, Path, Reader, Track, Tracker
from vision.settling.witness import Witnessed, unread_dice, witness

GLANCE_EVERY = 0.13
"""Seconds between looks at a table where nothing moves. No throw is over so soon."""
CALM_AFTER = 0.3
"""Seconds without motion, after which a zone is still."""
UNSEEN_REST = 0.4
"""Seconds of stillness for dice that were not seen rolling."""
HELD_FOR = 2.5
"""The same if a hand is at them: people hold their dice still before they throw."""
REFOCUS = 1.3
"""The same if old dice went with no hand, as they seem to while a camera hunts for focus."""
FACE_HELD = 0.3
"""Seconds for which a die that still slides or spins must show one face, to be offered."""
OTHER_MOTION, RESTLESS_DIE = 0.6, 5.0
"""Seconds for which still dice wait for something else that moves, and for a die that does."""
WITNESS_AFTER = 0.06
"""Seconds of stillness. The witness reads while the rest of the waiting time runs."""
SECOND_LOOKS = (0.15, 0.4, 1.5)
"""Seconds before each further look at a doubtful die, as focus and light may improve."""
HALF_COVERED = 0.6
"""In its widths: how far an old die seems to jump when something half covers it."""
BLIND_GAP = 1.5
KNOCK = 0.05
"""Of the picture's longer side: how far the camera moves before its tilt is measured again."""


class Activity(StrEnum):
    STILL = "still"
    HAND = "hand"
    """Something moves, but no die."""
    HANDLING = "handling"
    """Dice are being picked up, or are under a hand that moves."""
    ROLLING = "rolling"
    READING = "reading"
    """Dice lie there that are not accounted for yet."""


@dataclass(frozen=True)
class _Glimpse:
    """A moment at which new dice lay nearly still, in case they are gone before they rest."""

    view: Steadied
    hands: Hands
    tracks: list[Track]
    faces: list[FaceUp]
    steady: bool
    held: bool
    """They kept their faces for a while. Otherwise a slow camera saw them just once."""


@dataclass(eq=False)
class _Zone:
    number: int
    ledger: Ledger
    tracks: list[Track] = field(default_factory=list)
    evidence: Evidence = field(default_factory=Evidence)
    activity: Activity = Activity.READING
    moved_at: float = -math.inf
    look_at: float = -math.inf
    """When it is to be read again, even if no die is new."""
    looks: int = 0
    counts: deque[tuple[float, float, int]] = field(default_factory=deque)
    """For each frame since the last rest: its time, its length, and how many new dice lay free."""
    glimpse: _Glimpse | None = None
    witnessed: tuple[Steadied, list[Witnessed], set[Track]] | None = None
    dice: tuple[Lying, ...] = ()

    @property
    def may_be_blurred(self) -> bool:
        lost = self.ledger.missing(self.tracks)
        by_hand = self.evidence.blind or any(known.handled for known in lost)
        return not by_hand and any(not known.provisional for known in lost)


class Settler:
    """Where areas overlap, a die belongs to the first."""

    def __init__(
        self,
        reader: Reader,
        areas: Sequence[Area] = (WHOLE_PICTURE,),
        viewpoint: Viewpoint | None = None,
    ) -> None:
        self.areas = tuple(areas)
        self.pose = Pose()
        self._models = Models(reader, viewpoint)
        self._zones: list[_Zone] = []
        self._last: Steadied | None = None
        self._photo_dice: tuple[Die, ...] = ()
        self._asleep_on: Steadied | None = None
        self._glanced_at = self._moved_at = self._frame_at = self._key_frame_at = -math.inf
        self._frame_time = 0.0
        self._measured_from = Pose()
        self._registration: Registration
        self._tracker: Tracker

    @property
    def asleep(self) -> bool:
        """Nothing moves, and frames are only glanced at."""
        return self._asleep_on is not None

    @property
    def lost(self) -> bool:
        """The camera was turned too far to follow, so the areas are not where they were."""
        return self._last is not None and self._registration.lost

    @property
    def activities(self) -> tuple[Activity, ...]:
        return tuple(zone.activity for zone in self._zones) or (Activity.STILL,) * len(self.areas)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those that still lie as at their zone's last rest, where the picture now shows them."""
        return self._photo_dice or tuple(
            replace(known.die, box=self.pose.box(known.place))
            for zone in self._zones
            for known in zone.ledger.known
            if known.track in zone.tracks and not known.provisional
        )

    def read_with(self, reader: Reader, expected: Collection[str] | None) -> None:
        models = Models(reader, self._models.viewpoint, expected)
        if models != self._models:
            self._models, self._asleep_on = models, None
            for zone in self._zones:
                zone.look_at, zone.witnessed = -math.inf, None

    def see(self, frame: Frame) -> list[Rest]:
        if frame.photo:
            return self._see_photo(frame)
        gap, self._frame_at = frame.time - self._frame_at, frame.time
        if self._asleep_on and 0 <= frame.time - self._glanced_at < GLANCE_EVERY:
            return []
        small, self._glanced_at = thumbnail(frame.image), frame.time
        if self._last is None or self._last.frame.size != frame.size or gap < 0:
            return self._begin(Steadied(frame, small, Pose()))
        due = any(zone.look_at <= frame.time for zone in self._zones)
        if self._asleep_on and not due and not differs(self._asleep_on.thumbnail, small):
            return []
        self._asleep_on = None
        view = self._follow(self._last, Steadied(frame, small, self.pose), gap)
        rests = [rest for zone in self._zones if (rest := self._watch(zone, view))]
        self._doze(view)
        return rests

    def finish(self) -> list[Rest]:
        """No more frames are coming for now: whatever was seen is all there is."""
        rests = []
        for zone in self._zones:
            new = self._new_in(zone)
            if new and self._last and not all(self._tracker.hands.hold(t.place) for t in new):
                zone.glimpse = zone.glimpse or self._glimpse_of(zone, self._last, new, held=False)
            if zone.glimpse:
                rests.append(self._rest_of_glimpse(zone, zone.glimpse))
            zone.activity = Activity.STILL
        return rests

    def _begin(self, view: Steadied) -> list[Rest]:
        self._last, self._asleep_on, self._photo_dice = view, None, ()
        self.pose, self._moved_at = view.pose, view.time
        self._registration, self._tracker = Registration(view), Tracker(view)
        self._tracker.follow(view, self._models, gap=0, camera_moves=True)
        self._take_key_frame(view)
        self._zones, tracks = [], self._tracker.tracks
        inside = [
            [t for t in tracks if self._zone_at(t.place) == n] for n in range(len(self.areas))
        ]
        self._zones = [
            _Zone(number, Ledger(view, some), some, moved_at=view.time)
            for number, some in enumerate(inside)
        ]
        return []

    def _follow(self, last: Steadied, view: Steadied, gap: float) -> Steadied:
        """Steadies the frame, and brings the tracks up to it."""
        tracker, registration = self._tracker, self._registration
        if same_picture(last.frame.image, view.frame.image):
            tracker.pass_over(view)
            return view
        view = self._last = registration.steady(view.frame, view.thumbnail)
        self.pose, size = view.pose, view.frame.size
        die = tracker.hand_detector.die_share * max(size)
        swings = registration.unsure or view.pose.distance(last.pose, size) > die
        tracker.hand_detector.learn(view)
        tracker.follow(view, self._models, gap=gap, camera_moves=swings or gap > BLIND_GAP)
        for zone in self._zones:
            zone.tracks = [track for track in zone.tracks if track in tracker.tracks]
            zone.evidence.blind |= gap >= SLOW
        for track in tracker.tracks:
            if track.frames == 1 and (number := self._zone_at(track.place)) is not None:
                self._zones[number].tracks += [track] * (track not in self._zones[number].tracks)
        if registration.wants_a_key_frame and view.time - self._key_frame_at > CALM_AFTER:
            self._take_key_frame(view)
        if view.pose.distance(self._measured_from, size) > KNOCK * max(size):
            self._measure_again()
        return view

    def _watch(self, zone: _Zone, view: Steadied) -> Rest | None:
        tracker, now = self._tracker, view.time
        zone.ledger.watch(zone.tracks, tracker.hands, now, blind=tracker.gap >= SLOW)
        part = scaled(self._bounds(zone.number, view), view.scale)
        if cut(tracker.moving, part).any() or any(self._is_in(zone, t.place) for t in tracker.lost):
            zone.moved_at = self._moved_at = now
            zone.look_at, zone.looks = min(zone.look_at, now), 0
        flights = (
            place for place in tracker.flights if not zone.ledger.had_a_die_at(place, HALF_COVERED)
        )
        if any(self._is_in(zone, place) for place in flights):
            zone.evidence.first_flight = min(zone.evidence.first_flight, now - tracker.gap)
        zone.evidence.visited.extend(track.place for track in zone.tracks if track.frames == 1)
        new = self._new_in(zone)
        if zone.glimpse and self._has_passed(zone.glimpse, new):
            return self._rest_of_glimpse(zone, zone.glimpse)
        self._keep_count(zone, view, new)
        if not new:
            return self._rest_of_old_dice(zone, view)
        zone.activity = Activity.READING if all(t.frames > 1 for t in new) else Activity.ROLLING
        stirring = bool(cut(tracker.loose_motion, part).any())
        return self._rest_of_new_dice(zone, view, new, stirring=stirring)

    def _rest_of_old_dice(self, zone: _Zone, view: Steadied) -> Rest | None:
        """No die is new. The zone is read again after any motion, and while a die is unsure."""
        calm_for, missing = view.time - zone.moved_at, zone.ledger.missing(zone.tracks)
        stir = Activity.HANDLING if missing else Activity.HAND
        zone.activity = Activity.STILL if calm_for >= CALM_AFTER else stir
        if any(self._tracker.hands.touch(known.place) for known in missing):
            wait = HELD_FOR
        elif zone.may_be_blurred:
            wait = REFOCUS
        else:
            wait = 0 if 0 < zone.looks < len(SECOND_LOOKS) else CALM_AFTER
        due = zone.look_at <= view.time and calm_for >= wait
        return self._rest(zone, view) if due and all(t.steady for t in zone.tracks) else None

    def _rest_of_new_dice(
        self, zone: _Zone, view: Steadied, new: Sequence[Track], *, stirring: bool
    ) -> Rest | None:
        hands, now = self._tracker.hands, view.time
        still_for = now - max(track.since for track in new)
        steady = [track for track in new if track.steady]
        waited = now - max((track.since for track in steady), default=now)
        if not any(track.tumbled or track.path.alone for track in new):
            at_hand = any(hands.touch(track.place) for track in new)
            wait = HELD_FOR if at_hand else REFOCUS if zone.may_be_blurred else UNSEEN_REST
            ready = len(steady) == len(new) and still_for >= wait
            return self._rest(zone, view) if ready else None
        if stirring and waited < OTHER_MOTION:
            return None
        # More dice were picked up than have landed, so the hand may be hiding one.
        fewer = len(zone.ledger.missing(zone.tracks)) > len(new)
        if fewer and waited < HELD_FOR and self._hand_is_in(zone, view):
            return None
        if len(steady) == len(new):
            return self._rest(zone, view)
        in_hand = all(track.steady or hands.hold(track.place) for track in new)
        if waited >= (OTHER_MOTION if in_hand else RESTLESS_DIE):
            return self._rest(zone, view, Doubt.IN_HAND if in_hand else Doubt.BRIEF)
        slowed_down = all(track.steady or track.needs < UNSEEN_REST / 2 for track in new)
        if slowed_down and still_for >= WITNESS_AFTER:
            self._witness(zone, view, zone.tracks)
        return None

    def _new_in(self, zone: _Zone) -> list[Track]:
        return [track for track in zone.tracks if track.is_die and not zone.ledger.knows(track)]

    def _keep_count(self, zone: _Zone, view: Steadied, new: Sequence[Track]) -> None:
        """Of the new dice in view, so that none can leave before the rest unnoticed."""
        hands, gap = self._tracker.hands, self._tracker.gap
        new = [track for track in new if not zone.ledger.had_a_die_at(track.place, HALF_COVERED)]
        free = [track for track in new if track.tumbled or not hands.touch(track.place)]
        zone.counts.append((view.time, gap, len(free)))
        while view.time - zone.counts[0][0] > RESTLESS_DIE:
            zone.counts.popleft()
        rolled = any(track.tumbled or track.path.alone for track in free)
        holding = [t for t in free if t.face_up.face and view.time - t.face_up.since >= FACE_HELD]
        news = not all(track.face_up.accounted_for for track in holding)
        held = rolled and news and 2 * len(holding) > len(free)
        steady = all(track.steady for track in free)
        best = (len(zone.glimpse.faces), zone.glimpse.steady) if zone.glimpse else (1, False)
        if (held or gap >= SLOW or (rolled and steady)) and (len(free), steady) >= best:
            zone.glimpse = self._glimpse_of(zone, view, free, held=held)

    def _glimpse_of(
        self, zone: _Zone, view: Steadied, new: Sequence[Track], *, held: bool
    ) -> _Glimpse:
        faces, steady = [track.face_up for track in new], all(track.steady for track in new)
        return _Glimpse(view, self._tracker.hands, list(zone.tracks), faces, steady, held)

    def _has_passed(self, glimpse: _Glimpse, new: Sequence[Track]) -> bool:
        """Its dice are being picked up, or have all been thrown again."""
        showing = {track.face_up for track in new}
        gone = [t for t in glimpse.tracks if t.face_up in set(glimpse.faces) - showing]
        if glimpse.held and len(gone) == len(glimpse.faces):
            return True
        picked_up = not new or any(self._tracker.hands.touch(track.place) for track in gone)
        return len(new) < len(glimpse.faces) and picked_up

    def _rest_of_glimpse(self, zone: _Zone, glimpse: _Glimpse) -> Rest:
        seen = self._witness(zone, glimpse.view, glimpse.tracks)
        doubts = set() if glimpse.steady else {Doubt.BRIEF}
        return self._account(zone, *seen, glimpse.hands, doubts)

    def _rest(self, zone: _Zone, view: Steadied, *doubts: Doubt) -> Rest:
        seen = self._witness(zone, view, zone.tracks)
        return self._account(zone, *seen, self._tracker.hands, set(doubts))

    def _witness(
        self, zone: _Zone, view: Steadied, tracks: Sequence[Track]
    ) -> tuple[Steadied, list[Witnessed]]:
        """An earlier reading holds for as long as no die has moved."""
        if zone.witnessed is None or zone.witnessed[2] != set(tracks):
            area = grown(self._bounds(zone.number, view), 1.05)
            seen = witness(view, tracks, self._models, area, lambda at: self._is_in(zone, at))
            for track in {each.track for each in seen} - set(tracks):
                self._tracker.adopt(track)
                zone.tracks.append(track)
            zone.witnessed = view, seen, set(zone.tracks)
        return zone.witnessed[:2]

    def _account(
        self, zone: _Zone, view: Steadied, seen: list[Witnessed], hands: Hands, doubts: set[Doubt]
    ) -> Rest:
        before, old_places = zone.ledger.last_view, [known.place for known in zone.ledger.known]
        zone.evidence.camera_moved = self._registration.unsure or self._registration.lost
        for each in seen:
            if not hands.touch(each.track.place):
                each.track.take_box(view, each.die.box)
        dice, more = zone.ledger.account(seen, view, hands, zone.evidence)
        both = list(zip(dice, (each.track.place for each in seen), strict=True))
        thrown = [place for each, place in both if each.origin is Origin.NEW]
        unread: list[Box] = []
        if thrown:
            others = [*old_places, *(t.place for t in self._tracker.tracks if t.is_die)]
            others += (place for _, place in both)
            found = unread_dice(before, view, hands, thrown, others, zone.evidence.visited)
            unread = [view.pose.box(place) for place in found if self._is_in(zone, place)]
            arrived = sum(each.origin is not Origin.LAY for each in dice)
            if unread or _most_at_once(zone.counts) > arrived:
                more.add(Doubt.MISSING)
        zone.dice = tuple(replace(each, also_in=self._others_at(zone, at)) for each, at in both)
        self._tracker.note_sizes([each.die for each in dice], view)
        self._start_afresh(zone, view, thrown=bool(thrown))
        told = frozenset(doubts | more if thrown else ())
        viewpoint = self._models.viewpoint
        tilt = viewpoint.tilt if viewpoint else None
        return Rest(zone.number, view.frame, zone.dice, told, tuple(unread), tilt)

    def _start_afresh(self, zone: _Zone, view: Steadied, *, thrown: bool) -> None:
        for known in zone.ledger.known:
            known.track.face_up.accounted_for = True
        for track in zone.tracks:
            if track.face_up.accounted_for:
                track.path = Path()
        zone.looks = 0 if thrown else zone.looks
        doubtful = zone.looks < len(SECOND_LOOKS) and not all(d.die.sure for d in zone.dice)
        zone.look_at = view.time + SECOND_LOOKS[zone.looks] if doubtful else math.inf
        zone.looks += 1
        zone.evidence, zone.glimpse, zone.witnessed = Evidence(), None, None
        zone.counts.clear()
        hand_moves = self._hand_is_in(zone, view) and view.time - zone.moved_at < CALM_AFTER
        zone.activity = Activity.HAND if hand_moves else Activity.STILL

    def _hand_is_in(self, zone: _Zone, view: Steadied) -> bool:
        part = scaled(self._bounds(zone.number, view), view.scale)
        return bool(cut(self._tracker.hands.reach, part).any())

    def _doze(self, view: Steadied) -> None:
        calm_for = view.time - self._moved_at
        busy = any(z.activity is not Activity.STILL or z.look_at <= view.time for z in self._zones)
        if busy or calm_for < CALM_AFTER:
            return
        was_lost = self._registration.lost
        self._take_key_frame(view)
        if self._registration.lost and not was_lost:
            self._measure_again()
        if self._registration.unsure and calm_for < HELD_FOR:
            return
        if not self._tracker.hands.present or calm_for >= HELD_FOR:
            self._tracker.hand_detector.take_as_bare(view)
            self._asleep_on = view

    def _take_key_frame(self, view: Steadied) -> None:
        if view is self._last and (
            self._registration.unsure or self._key_frame_at < self._moved_at
        ):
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
        self._last, self._zones, self.pose = None, [], Pose()
        zones: list[list[Lying]] = [[] for _ in self.areas]
        for die in self._photo_dice:
            if inside := self._areas_at(die.box, frame.size):
                zones[inside[0]].append(replace(Lying.new(die), also_in=frozenset(inside[1:])))
        return [Rest(number, frame, tuple(dice)) for number, dice in enumerate(zones)]

    def _areas_at(self, place: Box, size: tuple[int, int] | None = None) -> list[int]:
        size = size or (self._last.frame.size if self._last else (1, 1))
        return [number for number, area in enumerate(self.areas) if area.holds(place.centre, size)]

    def _zone_at(self, place: Box) -> int | None:
        """A die that lies on a border stays in the zone that knows it."""
        knowing = [zone.number for zone in self._zones if zone.ledger.had_a_die_at(place)]
        return next(iter(knowing or self._areas_at(place)), None)

    def _is_in(self, zone: _Zone, place: Box) -> bool:
        return self._zone_at(place) == zone.number

    def _others_at(self, zone: _Zone, place: Box) -> frozenset[int]:
        return frozenset(self._areas_at(place)) - {zone.number}

    def _bounds(self, number: int, view: Steadied) -> Box:
        return self.areas[number].bounds(view.pose, view.frame.size)


def _most_at_once(counts: Collection[tuple[float, float, int]]) -> int:
    """How many new dice were in view together, for longer than a glitch of the detector lasts."""
    ranked = sorted(counts, key=lambda each: -each[2])
    lasting = np.cumsum([seconds for _, seconds, _ in ranked]) > 0.09
    return ranked[int(lasting.argmax())][2] if lasting.any() else 0
