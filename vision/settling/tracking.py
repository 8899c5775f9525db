"""Follows every die in view, and notes what was seen of how it got to its place."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Die, Image
from dicekeeper.vision.reading import Viewpoint
from dicekeeper.vision.settling.areas import Pose, apart, around, cut, grown, nearest_pairs
from dicekeeper.vision.settling.hands import HandDetector, Hands
from dicekeeper.vision.settling.motion import Plane, moved
from dicekeeper.vision.settling.registration import SteadyFrame

STILL_FOR = 0.13
"""Seconds. Players leave dice lying for as little as a third of one."""
SUDDEN_STOP_FOR = 0.3
"""The same for a die that stops dead, as all do when a camera stalls in mid-throw."""
REPEATED_FOR = 0.5
"""The same for repeats of one frame: a clean video repeats a still scene."""
SLOW = 0.22
"""Seconds between frames, from which a hand can come and go unseen."""
SEARCH_EVERY = 0.19
"""Seconds between runs of the detector, while only hands move."""
HAND_LINGERS = 0.3
"""Seconds. A die that is first seen where a hand was so lately may have been set down there."""
SAME_PLACE, LONGEST_STEP = 0.15, 3.0
"""In widths of a die: the jitter of a box, and how far a die is followed between two frames."""
SAME_LOOK = 0.88
"""Correlation. A die that spins on the spot keeps its box and loses this."""
MOST_READ_IN_FLIGHT = 16

_PATCH, _SLACK, _BLANK = 20, 3, 5

Faces: TypeAlias = Collection[str] | None


class Reader(Protocol):
    def find(self, image: Image, die_size: float | None = None) -> list[Box]: ...

    def read_quickly(
        self, image: Image, boxes: Sequence[Box], expected: Faces, viewpoint: Viewpoint | None
    ) -> list[Die | None]: ...

    def read_boxes(
        self, image: Image, boxes: Sequence[Box], expected: Faces, viewpoint: Viewpoint | None
    ) -> list[Die | None]: ...

    def read_at_rest(
        self, image: Image, expected: Faces, viewpoint: Viewpoint | None, area: Box | None
    ) -> list[Die]: ...


@dataclass(frozen=True)
class Models:
    """A reader, with what it is told about the camera and the game."""

    reader: Reader
    viewpoint: Viewpoint | None = None
    expected: Faces = None

    def read_quickly(self, image: Image, boxes: Sequence[Box]) -> list[Die | None]:
        return self.reader.read_quickly(image, boxes, self.expected, self.viewpoint)

    def read_boxes(self, image: Image, boxes: Sequence[Box]) -> list[Die | None]:
        return self.reader.read_boxes(image, boxes, self.expected, self.viewpoint) if boxes else []

    def read_at_rest(self, image: Image, area: Box | None) -> list[Die]:
        return self.reader.read_at_rest(image, self.expected, self.viewpoint, area)


@dataclass(frozen=True)
class Path:
    """What was seen of a die's way to its place, since a hand last touched it."""

    distance: float = 0
    """In its own widths."""
    faces: frozenset[str | None] = frozenset()
    """What it showed on the way. None is a blur."""
    alone: bool = False
    """It came to a place where no hand had been."""
    from_a_hand: bool = False


@dataclass(eq=False)
class FaceUp:
    """A face that stays on top. The tracks of a die that slides or spins share one."""

    face: str | None
    since: float
    accounted_for: bool = False


@dataclass(eq=False)
class Track:
    """A die for as long as it lies still. Once it moves, it is a new track."""

    place: Box
    first_place: Box
    since: float
    look: Plane
    """Its middle when first seen, with some slack around it."""
    face_up: FaceUp
    path: Path = field(default_factory=Path)
    needs: float = STILL_FOR
    """Seconds of stillness, before it is steady."""
    frames: int = 1
    steady: bool = False
    readings: int = 0
    die: Die | None = None
    """The small classifier's latest reading."""

    @classmethod
    def begin(cls, view: SteadyFrame, place: Box) -> "Track":
        return cls(place, place, view.time, patch(view, place), FaceUp(None, view.time))

    @property
    def is_die(self) -> bool:
        """Likelier than not. Whether a doubtful one counts is for the second witness to say."""
        return not self.readings or (self.die is not None and self.die.die_chance > 0.5)

    @property
    def turned(self) -> bool:
        return bool(self.path.faces - {self.face_up.face})

    @property
    def tumbled(self) -> bool:
        """It travelled with no hand on it, and showed other faces on the way."""
        return self.turned and self.path.distance > (0.5 if self.path.from_a_hand else 0.25)

    @property
    def rolled(self) -> bool:
        """It tumbled, or came with no hand on it."""
        return self.tumbled or self.path.alone or self.path.distance > 1

    def take_box(self, view: SteadyFrame, box: Box) -> None:
        """The second witness's. The die may have been half hidden when it was first seen."""
        self.place = self.first_place = view.pose.inverse.box(box)
        self.look = patch(view, self.place)

    def age(self, time: float) -> None:
        still_for = time - self.since
        enough_frames = self.frames > 2 or (self.frames == 2 and still_for > 1.4 * STILL_FOR)
        self.steady = self.steady or still_for >= (self.needs if enough_frames else REPEATED_FOR)

    def follow(self, view: SteadyFrame, place: Box) -> bool:
        """The pixels decide, so a die that the detector misses for a frame is not lost."""
        size = self.first_place.size
        offset = offset_of(self.look, patch(view, around(place.centre, size, size)))
        if offset is None:
            return False
        x, y = (at + size * by for at, by in zip(place.centre, offset, strict=True))
        place = around((x, y), self.place.width, self.place.height)
        if not self.steady and apart(place, self.first_place) > SAME_PLACE:
            return False
        self.place, self.frames = place, self.frames + 1
        return True


class Tracker:
    """For one unbroken run of frames. It runs the networks as seldom as it can."""

    def __init__(self, first: SteadyFrame) -> None:
        self.tracks: list[Track] = []
        self.hand_detector = HandDetector(first)
        self.moving = self.loose_motion = np.zeros(first.thumbnail.shape[:2], np.uint8)
        """What moved since the last frame, and the part of it that is no hand's."""
        self.gap = 0.0
        """Seconds since the last frame that was looked at."""
        self.flights: list[Box] = []
        """Where a die was in the last frame only, with no hand on it."""
        self.begun: list[Track] = []
        self.lost: list[Track] = []
        """The tracks that began in the last frame, and those that ended."""
        self.last_view = first
        self._hands: deque[tuple[float, Hands]] = deque()
        self._moved_at = np.full(first.thumbnail.shape[:2], -math.inf)
        self._searched_at = -math.inf
        self._sizes: deque[float] = deque(maxlen=40)

    @property
    def hands(self) -> Hands:
        return self._hands[-1][1]

    @property
    def moving_hands(self) -> Plane:
        """Over a thumbnail. A change of light can pass for a hand, but it does not move."""
        lately = (self._moved_at >= self.last_view.time - HAND_LINGERS).astype(np.uint8)
        return self.hands.reach * np.asarray(cv2.dilate(lately, np.ones((15, 15))), np.uint8)

    def pass_over(self, view: SteadyFrame) -> None:
        """For a frame that shows nothing new."""
        self.moving = self.loose_motion = np.zeros_like(self.moving)
        self.flights, self.begun, self.lost = [], [], []
        for track in self.tracks:
            track.age(view.time)

    def follow(self, view: SteadyFrame, models: Models, *, gap: float, camera_moves: bool) -> None:
        """While the camera moves fast, nothing that is seen counts as a sign of rolling."""
        before, self.last_view, self.gap = self.last_view, view, gap
        self.moving = moved(view.aligned(before.thumbnail, before.pose), view.thumbnail)
        self._moved_at[self.moving > 0] = view.time
        while len(self._hands) > 1 and view.time - self._hands[0][0] > HAND_LINGERS:
            self._hands.popleft()
        hidden, bare = self.hand_detector.hidden_in(view, calm=not self.moving.any())
        lost = [track for track in self.tracks if not track.follow(view, track.place)]
        hands = self.hand_detector.hands(view, hidden, bare, self._dice_among(self.tracks))
        earlier = [each for _, each in self._hands] or [hands]
        searches = self._search_is_due(view, lost, hands, earlier[-1])
        places = self._search(view, models) if searches else []
        near = nearest_pairs([each.place for each in lost], places, 0.3)
        found = [lost[n] for n, there in near.items() if lost[n].follow(view, places[there])]
        self.lost = lost = [track for track in lost if track not in found]
        self.tracks = [track for track in self.tracks if track not in lost]
        places = [p for p in places if all(apart(p, each.place) > 0.4 for each in self.tracks)]
        self.begun = new = [Track.begin(view, place) for place in places]
        self.tracks += new
        pairs = nearest_pairs(places, [each.place for each in lost], LONGEST_STEP)
        before_of = {new[number]: lost[other] for number, other in pairs.items()}
        self._read(view, models, [t for t in new if not _tumbles_on(t, before_of.get(t))])
        if searches and (new or lost):
            hands = self.hand_detector.hands(view, hidden, bare, self._dice_among(self.tracks))
        self._hands.append((view.time, hands))
        self.loose_motion = hands.leave_unexplained(self.moving, earlier[-1])
        free = (each for each in lost if each.is_die and not earlier[-1].touch(each.place))
        self.flights = [] if camera_moves else [each.place for each in free if not each.steady]
        for track in new:
            self._link(view, track, before_of.get(track), [] if camera_moves else earlier)
        for track in self.tracks:
            track.age(view.time)

    def resume(self, track: Track, view: SteadyFrame) -> bool:
        """For a die that was covered. Its pixels tell sooner than the detector that it is back."""
        if not track.follow(view, track.place):
            return False
        self.tracks = [t for t in self.tracks if apart(t.place, track.place) > 0.4] + [track]
        return True

    def note_sizes(self, dice: Sequence[Die], view: SteadyFrame) -> None:
        self._sizes.extend(die.box.size for die in dice if die.sure)
        if self._sizes:
            self.hand_detector.die_share = float(np.median(self._sizes)) / max(view.frame.size)

    def _dice_among(self, tracks: Sequence[Track]) -> list[Box]:
        """The detector can take a hand or a finger for a die. But a die in flight is a blur."""
        largest = 1.8 * self.hand_detector.die_share * max(self.last_view.frame.size)
        return [t.place for t in tracks if t.is_die or (t.frames == 1 and t.place.size < largest)]

    def _search_is_due(
        self, view: SteadyFrame, lost: Sequence[Track], hands: Hands, before: Hands
    ) -> bool:
        if not self._hands or any(not hands.cover(track.place) for track in lost):
            return True
        since = view.time - self._searched_at
        moved_lately = (
            since >= SEARCH_EVERY and self._moved_at.max() > self._searched_at - SEARCH_EVERY
        )
        return bool(moved_lately or hands.leave_unexplained(self.moving, before).any())

    def _search(self, view: SteadyFrame, models: Models) -> list[Box]:
        to_table, self._searched_at = view.pose.inverse, view.time
        boxes = models.reader.find(view.frame.image, min(self._sizes, default=None))
        return [to_table.box(box) for box in boxes]

    def _read(self, view: SteadyFrame, models: Models, new: Sequence[Track]) -> None:
        """Each die when it is first seen, and again once it has stayed."""
        stayed = [track for track in self.tracks if track.frames > 1 and track.readings < 2]
        due = [*new[:MOST_READ_IN_FLIGHT], *stayed]
        dice = models.read_quickly(view.frame.image, [view.pose.box(track.place) for track in due])
        for track, die in zip(due, dice, strict=True):
            track.die, track.readings = die, min(2, track.frames)
            face = die.face if die else None
            if face != track.face_up.face:
                track.face_up = FaceUp(face, track.since)

    def _link(
        self, view: SteadyFrame, track: Track, last: Track | None, earlier: Sequence[Hands]
    ) -> None:
        """Takes a new track for the same die as `last`, the nearest of those that just ended."""
        step = apart(last.place, track.place) if last else math.inf
        if last and step < 1 and last.face_up.face == track.face_up.face:
            track.face_up = last.face_up
        if step > 0.6 and self.gap < STILL_FOR:
            track.needs = SUDDEN_STOP_FOR
        if not earlier or self.hands.hold(track.place):
            track.path = Path(from_a_hand=bool(earlier))
            return
        lay_there = last is not None and last.steady and step < 0.3
        alone = not lay_there and self._came_alone(view, track.place, earlier)
        # A die that lay still and is gone may be in a hand, so it tells nothing of one far away.
        if last and last.steady and step > 1:
            last = None
        if last and not (self.hands.touch(track.place) or earlier[-1].touch(last.place)):
            faces = last.path.faces | {last.face_up.face}
            distance, alone = last.path.distance + step, alone or last.path.alone
            track.path = Path(distance, faces, alone, last.path.from_a_hand and distance < 0.5)
        elif last and step < 1 and last.tumbled and not last.steady:
            # A die that ends its roll against a resting hand was rolled all the same.
            track.path = last.path
        else:
            near = any(hands.are_near(track.place) for hands in (*earlier, self.hands))
            track.path = Path(alone=alone, from_a_hand=near and not alone)

    def _came_alone(self, view: SteadyFrame, place: Box, earlier: Sequence[Hands]) -> bool:
        if self.gap >= SLOW or self.hands.are_near(place) or earlier[-1].are_near(place):
            return False
        # A die that the detector finds late, as in a heap, did not come just now.
        moved_at = cut(self._moved_at, view.in_thumbnail(grown(place, 1.2)))
        just_came = bool((moved_at >= view.time - SEARCH_EVERY).any())
        return just_came and not any(hands.cover(place) for hands in earlier)


def _tumbles_on(track: Track, last: Track | None) -> bool:
    """A die that is known to tumble, and is still fast, is not worth reading yet."""
    if last is None or not (last.tumbled and last.is_die):
        return False
    return apart(last.place, track.place) > 0.3 and track.place.size < 1.3 * last.place.size


def patch(view: SteadyFrame, place: Box) -> Plane:
    """The middle of a die, the same way up whichever way the camera is turned."""
    side = 2 * (_PATCH + 2 * _SLACK)
    step = 0.8 * place.size / (2 * _PATCH)
    to_table = Pose(step, complex(*place.centre) - step * (side - 1) / 2 * (1 + 1j))
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    matrix = view.pose.after(to_table).matrix
    large = cv2.warpAffine(view.frame.image, matrix, (side, side), None, flags, border)
    small = cv2.resize(cv2.cvtColor(large, cv2.COLOR_BGR2GRAY), (side // 2, side // 2))
    return np.asarray(cv2.GaussianBlur(small, (3, 3), 0), np.uint8)


def offset_of(look: Plane, other: Plane) -> tuple[float, float] | None:
    """Where the same face lies at the same angle, in any light. In widths of the die."""
    middle = look[_SLACK:-_SLACK, _SLACK:-_SLACK]
    if cv2.meanStdDev(middle)[1].item() < _BLANK:
        # A blank or dim face has too little pattern to correlate.
        least = cv2.matchTemplate(other, middle, cv2.TM_SQDIFF).min()
        return (0, 0) if least < _BLANK**2 * middle.size else None
    _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(other, middle, cv2.TM_CCOEFF_NORMED))
    return ((x - _SLACK) * 0.8 / _PATCH, (y - _SLACK) * 0.8 / _PATCH) if best > SAME_LOOK else None
