"""Decides when the dice of one zone are at rest, and then has them read and accounted for."""

import math
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from dicekeeper.vision.dice import UNKNOWN, Box, Die
from dicekeeper.vision.settling.accounts import (
    IN_PLACE,
    DieAtRest,
    Doubt,
    Evidence,
    KnownDice,
    Origin,
    Rest,
)
from dicekeeper.vision.settling.areas import Area, apart, cut, grown, scaled
from dicekeeper.vision.settling.hands import Hands
from dicekeeper.vision.settling.motion import Plane
from dicekeeper.vision.settling.registration import Registration, SteadyFrame
from dicekeeper.vision.settling.tracking import SLOW, FaceUp, Models, Path, Track, Tracker
from dicekeeper.vision.settling.witness import Witnessed, unread_dice, witness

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
OTHER_MOTION, MOVING_DIE = 0.6, 5.0
"""Seconds for which still dice wait for something else that moves, and for a die that does."""
WITNESS_AFTER = 0.06
"""Seconds of stillness. The witness reads while the rest of the waiting time runs."""
SECOND_LOOKS = (0.15, 0.4, 1.5)
"""Seconds before each further look at a doubtful die, as focus and light may improve."""
HALF_COVERED = 0.9
"""In its widths: how far an old die seems to jump when something half covers it."""
GLITCH = 0.09
"""Seconds for which the detector may see a die that is not there."""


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
class _BriefRest:
    """A moment at which new dice lay nearly still, in case they are gone before they rest."""

    view: SteadyFrame
    hands: Hands
    tracks: list[Track]
    faces: list[FaceUp]
    """Of the new dice."""
    steady: bool
    held: bool
    """They kept their faces for a while. Otherwise a slow camera saw them just once."""


class _Count(NamedTuple):
    """The new dice that no hand touched in one frame."""

    time: float
    seconds: float
    places: list[Box]


class _Reading(NamedTuple):
    view: SteadyFrame
    dice: list[Witnessed]
    tracks: set[Track]


class ZoneTracker:
    """`holds` says whether a place on the table belongs to this zone."""

    def __init__(
        self,
        number: int,
        area: Area,
        holds: Callable[[Box], bool],
        tracker: Tracker,
        registration: Registration,
    ) -> None:
        self._number, self._area, self._holds = number, area, holds
        self._tracker, self._registration = tracker, registration
        self.tracks = [track for track in tracker.tracks if holds(track.place)]
        self.known = KnownDice(tracker.last_view, self.tracks)
        self.activity = Activity.READING
        self.moved_at = tracker.last_view.time
        self.look_at = -math.inf
        """When it is to be read again, even if no die is new."""
        self._looks = 0
        self._evidence = Evidence()
        self._counts: deque[_Count] = deque()
        self._brief_rest: _BriefRest | None = None
        self._reading: _Reading | None = None
        self._at_the_edge: Track | None = None
        """A die that was seen rolling there since the last rest."""

    def read_again(self) -> None:
        self.look_at, self._reading = -math.inf, None

    def see(self, view: SteadyFrame, models: Models) -> Rest | None:
        """The tracker has followed the dice up to this frame."""
        self._gather_evidence(view)
        new = self._new_dice()
        if self._brief_rest and self._has_passed(self._brief_rest, new):
            return self._rest_from(self._brief_rest, models)
        self._note_free_dice(view, new)
        if not new:
            return self._rest_of_old_dice(view, models)
        self.activity = Activity.READING if all(t.frames > 1 for t in new) else Activity.ROLLING
        return self._rest_of_new_dice(view, models, new)

    def finish(self, models: Models) -> Rest | None:
        """No more frames are coming for now: whatever was seen is all there is."""
        new, brief = self._new_dice(), self._brief_rest
        if not brief and not all(self._tracker.hands.hold(track.place) for track in new):
            brief = self._brief_rest_of(new, self._tracker.last_view, held=False)
        rest = self._rest_from(brief, models) if brief else None
        self.activity = Activity.STILL
        return rest

    def _gather_evidence(self, view: SteadyFrame) -> None:
        tracker, evidence, now = self._tracker, self._evidence, view.time
        hidden = [known for known in self.known.missing(tracker.tracks) if not known.seen_gone]
        back = [known.track for known in hidden if tracker.resume(known.track, view)]
        begun = [t for t in tracker.begun if t not in self.tracks and self._holds(t.place)]
        self.tracks = [t for t in dict.fromkeys(self.tracks + back + begun) if t in tracker.tracks]
        evidence.visited.extend(track.place for track in begun)
        evidence.blind |= tracker.gap >= SLOW
        self.known.watch(self.tracks, tracker.hands, now, blind=tracker.gap >= SLOW)
        if self._any_in_zone(tracker.moving, view) or any(
            self._holds(t.place) for t in tracker.lost
        ):
            self.moved_at, self.look_at, self._looks = now, min(self.look_at, now), 0
        if any(self._holds(at) and not self._is_at_an_old_die(at) for at in tracker.flights):
            evidence.first_flight = min(evidence.first_flight, now - tracker.gap)

    def _rest_of_old_dice(self, view: SteadyFrame, models: Models) -> Rest | None:
        """No die is new. The zone is read again after any motion, and while a die is unsure."""
        calm_for, missing = view.time - self.moved_at, self.known.missing(self.tracks)
        motion = Activity.HANDLING if missing else Activity.HAND
        self.activity = Activity.STILL if calm_for >= CALM_AFTER else motion
        if any(self._tracker.hands.touch(known.place) for known in missing):
            wait = HELD_FOR
        elif self._may_be_out_of_focus():
            wait = REFOCUS
        else:
            wait = 0 if 0 < self._looks < len(SECOND_LOOKS) else CALM_AFTER
        due = self.look_at <= view.time and calm_for >= wait
        return self._rest(view, models) if due and all(t.steady for t in self.tracks) else None

    def _rest_of_new_dice(
        self, view: SteadyFrame, models: Models, new: Sequence[Track]
    ) -> Rest | None:
        hands, steady = self._tracker.hands, [track for track in new if track.steady]
        still_for = view.time - max(track.since for track in new)
        waited = view.time - max((track.since for track in steady), default=view.time)
        if not any(track.rolled for track in new):
            at_hand = any(hands.touch(track.place) for track in new)
            wait = HELD_FOR if at_hand else REFOCUS if self._may_be_out_of_focus() else UNSEEN_REST
            # While a hand moves, the witness could catch dice just as they leave it.
            calm = view.time - self.moved_at >= CALM_AFTER or still_for >= HELD_FOR
            return (
                self._rest(view, models) if steady == new and still_for >= wait and calm else None
            )
        if waited < OTHER_MOTION and self._any_in_zone(self._tracker.loose_motion, view):
            return None
        # If more dice were picked up than have landed, the hand may be hiding one.
        fewer = len(self.known.missing(self.tracks)) > len(new)
        if fewer and waited < HELD_FOR and self._any_in_zone(hands.reach, view):
            return None
        if steady == new:
            return self._rest(view, models)
        in_hand = all(track.steady or hands.hold(track.place) for track in new)
        if waited >= (OTHER_MOTION if in_hand else MOVING_DIE):
            return self._rest(view, models, Doubt.IN_HAND if in_hand else Doubt.BRIEF)
        slowed_down = all(track.steady or track.needs < UNSEEN_REST / 2 for track in new)
        if slowed_down and still_for >= WITNESS_AFTER:
            self._read(view, models, self.tracks)
        return None

    def _note_free_dice(self, view: SteadyFrame, new: Sequence[Track]) -> None:
        """So that none can leave unnoticed before all have come to rest."""
        hands, gap, now = self._tracker.hands, self._tracker.gap, view.time
        new = [track for track in new if not self._is_at_an_old_die(track.place)]
        free = [track for track in new if track.tumbled or not hands.touch(track.place)]
        self._at_the_edge = next(
            (t for t in free if _rolls_near_the_edge(t, view)), self._at_the_edge
        )
        self._counts.append(_Count(now, gap, [track.place for track in free]))
        while now - self._counts[0].time > MOVING_DIE:
            self._counts.popleft()
        rolled, steady = any(t.rolled for t in free), all(t.steady for t in free)
        holding = [t for t in free if t.face_up.face and now - t.face_up.since >= FACE_HELD]
        unaccounted = not all(track.face_up.accounted_for for track in holding)
        held = rolled and unaccounted and 2 * len(holding) > len(free)
        best = (len(brief.faces), brief.steady) if (brief := self._brief_rest) else (1, False)
        if (held or gap >= SLOW or (rolled and steady)) and (len(free), steady) >= best:
            self._brief_rest = self._brief_rest_of(free, view, held=held)

    def _brief_rest_of(self, new: Sequence[Track], view: SteadyFrame, *, held: bool) -> _BriefRest:
        faces, steady = [track.face_up for track in new], all(track.steady for track in new)
        return _BriefRest(view, self._tracker.hands, list(self.tracks), faces, steady, held)

    def _has_passed(self, brief: _BriefRest, new: Sequence[Track]) -> bool:
        """Its dice are being picked up, or have all been thrown again."""
        hidden_faces = set(brief.faces) - {track.face_up for track in new}
        gone = [track for track in brief.tracks if track.face_up in hidden_faces]
        if brief.held and len(gone) == len(brief.faces):
            return True
        picked_up = not new or any(self._tracker.hands.touch(track.place) for track in gone)
        return len(new) < len(brief.faces) and picked_up

    def _rest_from(self, brief: _BriefRest, models: Models) -> Rest:
        reading = self._read(brief.view, models, brief.tracks)
        return self._account(reading, brief.hands, set() if brief.steady else {Doubt.BRIEF})

    def _rest(self, view: SteadyFrame, models: Models, *doubts: Doubt) -> Rest:
        return self._account(self._read(view, models, self.tracks), self._tracker.hands, {*doubts})

    def _read(self, view: SteadyFrame, models: Models, tracks: Sequence[Track]) -> _Reading:
        """By the second witness. An earlier reading holds for as long as no die has moved."""
        if self._reading is None or self._reading.tracks != set(tracks):
            seen = witness(view, tracks, models, grown(self._bounds(view), 1.05), self._holds)
            overlooked = [each.track for each in seen if each.track not in tracks]
            self._tracker.tracks += overlooked
            self.tracks += overlooked
            self._reading = _Reading(view, seen, set(self.tracks))
        return self._reading

    def _account(self, reading: _Reading, hands: Hands, doubts: set[Doubt]) -> Rest:
        view, seen, _ = reading
        before, old_places = self.known.last_view, [known.place for known in self.known.dice]
        self._evidence.camera_moved = self._registration.unsure or self._registration.lost
        for each in seen:
            if not hands.touch(each.track.place):
                each.track.take_box(view, each.die.box)
        dice, more_doubts = self.known.account(seen, view, hands, self._evidence)
        places = [each.track.place for each in seen]
        thrown = [at for at, each in zip(places, dice, strict=True) if each.origin is Origin.NEW]
        unread: list[Box] = []
        if thrown:
            others = [*old_places, *places, *(t.place for t in self._tracker.tracks if t.is_die)]
            found = unread_dice(before, view, hands, thrown, others, self._evidence.visited)
            unread = [view.pose.box(place) for place in found if self._holds(place)]
            old = [at for at, each in zip(places, dice, strict=True) if each.origin is Origin.LAY]
            if unread or _most_at_once(self._counts, thrown, old) > len(dice) - len(old):
                more_doubts.add(Doubt.MISSING)
        told, away = frozenset(doubts | more_doubts if thrown else ()), self._at_the_edge
        self._tracker.note_sizes([each.die for each in dice], view)
        self._start_afresh(view, dice)
        if away and all(each.origin is Origin.LAY for each in dice):
            # The only die of a throw has left the picture. The players must still be told.
            kind = away.die.kind if away.die else "d6"
            dice.append(DieAtRest.new(Die(view.pose.box(away.place), kind, UNKNOWN, "", 0, False)))
            told = frozenset({Doubt.ROLLED_AWAY})
        return Rest(self._number, view.frame, tuple(dice), told, tuple(unread))

    def _start_afresh(self, view: SteadyFrame, dice: Sequence[DieAtRest]) -> None:
        for known in self.known.dice:
            known.track.face_up.accounted_for = True
        for track in self.tracks:
            if track.face_up.accounted_for:
                track.path = Path()
        looks = 0 if any(each.origin is Origin.NEW for each in dice) else self._looks
        doubtful = looks < len(SECOND_LOOKS) and not all(each.die.sure for each in dice)
        self.look_at = view.time + SECOND_LOOKS[looks] if doubtful else math.inf
        self._looks, self._evidence = looks + 1, Evidence()
        self._brief_rest = self._reading = self._at_the_edge = None
        self._counts.clear()
        hand = self._any_in_zone(self._tracker.hands.reach, view)
        moves = hand and view.time - self.moved_at < CALM_AFTER
        self.activity = Activity.HAND if moves else Activity.STILL

    def _new_dice(self) -> list[Track]:
        return [track for track in self.tracks if track.is_die and not self.known.knows(track)]

    def _is_at_an_old_die(self, place: Box) -> bool:
        hidden = (known for known in self.known.missing(self.tracks) if not known.seen_gone)
        return any(apart(known.place, place) < HALF_COVERED for known in hidden)

    def _may_be_out_of_focus(self) -> bool:
        missing = self.known.missing(self.tracks)
        by_hand = self._evidence.blind or any(known.handled for known in missing)
        return not by_hand and any(not known.provisional for known in missing)

    def _any_in_zone(self, plane: Plane, view: SteadyFrame) -> bool:
        return bool(cut(plane, scaled(self._bounds(view), view.scale)).any())

    def _bounds(self, view: SteadyFrame) -> Box:
        return self._area.bounds(view.pose, view.frame.size)


def _rolls_near_the_edge(track: Track, view: SteadyFrame) -> bool:
    return track.tumbled and track.path.distance > 2 and not view.shows(grown(track.place, 4))


def _most_at_once(counts: Collection[_Count], thrown: Sequence[Box], old: Sequence[Box]) -> int:
    """How many new things of the thrown dice's size were in view together, beyond a glitch."""
    least, most = 0.7 * min(at.size for at in thrown), 1.5 * max(at.size for at in thrown)

    def is_new_die(place: Box) -> bool:
        return least < place.size < most and all(apart(place, at) > IN_PLACE for at in old)

    ranked = sorted(((sum(map(is_new_die, c.places)), c.seconds) for c in counts), reverse=True)
    lasting = np.cumsum([seconds for _, seconds in ranked]) > GLITCH
    return ranked[int(lasting.argmax())][0] if lasting.any() else 0
