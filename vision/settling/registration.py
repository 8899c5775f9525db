"""Finds where the table lies in each frame, so that later steps see a fixed table.

Corners of a key frame are followed with optical flow, and a rotation, zoom and shift is fitted to
them. A hand that comes in has no corners in the key frame, so it cannot drag the table along.
On a plain table, where corners are too few, the key frame's edges are aligned instead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.settling.areas import Pose, cut, grown, scaled
from dicekeeper.vision.settling.motion import Plane

Points: TypeAlias = NDArray[np.float32]

MOST_CORNERS, FEWEST_CORNERS = 80, 5
FEWEST_THINGS = 3
"""Dice, or corners of the table. Any two things that move fit some turn of the camera."""
EDGE, PLAIN = 20, 0.01
"""The detail that makes an edge, and the share of edges below which a table tells nothing."""
STILL, AGREES = 0.35, 1.2
"""Pixels of a thumbnail: how far a corner may be off with no new pose, and off a fitted one."""
SPREAD = 0.2
"""The least share of the picture that the corners span. One die that is pushed spans less."""
SEARCH_EVERY = 0.15
"""Seconds between the costly searches for a table that jumped."""
LOST_AFTER = 1.0

_WINDOW = 15
_LOG = (60 * np.log(np.arange(256) + 12)).clip(0, None)
_LOG_LEVELS = (_LOG - _LOG[0]).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class SteadyFrame:
    """A frame, and where the table lies in it."""

    frame: Frame
    thumbnail: Image
    pose: Pose

    @property
    def time(self) -> float:
        return self.frame.time

    @property
    def scale(self) -> float:
        """From the frame's pixels to the thumbnail's."""
        return float(max(self.thumbnail.shape[:2]) / max(self.frame.size))

    def in_thumbnail(self, place: Box) -> Box:
        return scaled(self.pose.box(place), self.scale)

    def shows(self, place: Box) -> bool:
        whole = Box(0, 0, *self.frame.size)
        return self.pose.box(place).shared_area(whole) > 0.8 * self.pose.box(place).area

    def aligned(self, thumbnail: Image, pose: Pose) -> Image:
        """An earlier thumbnail from this point of view. What it lacks counts as unchanged."""
        if pose == self.pose:
            return thumbnail
        matrix = self.pose.after(pose.inverse).scaled(self.scale).matrix
        onto = self.thumbnail.copy()
        cv2.warpAffine(
            thumbnail, matrix, onto.shape[1::-1], onto, borderMode=cv2.BORDER_TRANSPARENT
        )
        return onto


class KeyFrame:
    """Poses are in the pixels of a thumbnail here."""

    def __init__(self, detail: Plane, pose: Pose, dice: Sequence[Box], hands: Plane | None) -> None:
        self.detail, self.pose = detail, pose
        free = np.zeros_like(detail)
        free[_WINDOW // 3 : -_WINDOW // 3, _WINDOW // 3 : -_WINDOW // 3] = 255
        if hands is not None:
            free[cv2.dilate(hands, np.ones((9, 9), np.uint8)) > 0] = 0
        found = cv2.goodFeaturesToTrack(detail, MOST_CORNERS, 0.001, 12, mask=free, blockSize=5)
        self.corners = np.asarray(() if found is None else found, np.float32).reshape(-1, 2)
        columns, rows = self.corners.astype(int).T
        spread = cv2.absdiff(detail, cv2.blur(detail, (_WINDOW, _WINDOW)))
        self._contrast = cv2.blur(spread.astype(np.float32), (_WINDOW, _WINDOW))[rows, columns]
        things = np.arange(detail.size).reshape(detail.shape)
        for number, die in enumerate(dice):
            cut(things, grown(die, 1.6))[:] = -1 - number
            cut(free, grown(die, 2.5))[:] = 0
        self._things = things[rows, columns]
        """The corners of one die have one number."""
        self._edges = (free > 0) & (abs(detail.astype(np.int16) - 128) > EDGE)
        self.found = 1.0
        """How many corners were found last time, as a share of the most that ever were."""
        self._most_found = FEWEST_CORNERS

    def locate(self, detail: Plane, guess: Pose) -> Pose | None:
        """The pose of the picture with this detail, if it is near the guess."""
        if len(self.corners) < FEWEST_CORNERS:
            return None
        step, detail = guess.after(self.pose.inverse), self._turned_back(detail, guess)
        there, followed, error = cv2.calcOpticalFlowPyrLK(
            self.detail, detail, self.corners, self.corners.copy(), winSize=(_WINDOW, _WINDOW)
        )
        alike = (followed.ravel() > 0) & (error.ravel() < 0.7 * self._contrast)
        starts, ends = self.corners[alike], np.asarray(there, np.float32)[alike]
        if len(starts) < FEWEST_CORNERS:
            return None
        agree, pose = np.hypot(*(ends - starts).T) < STILL, guess
        if agree.mean() < 0.7 and (fit := _fitted(starts, ends, AGREES)):
            agree, pose = fit[1], step.after(fit[0]).after(self.pose)
        if agree.sum() < FEWEST_CORNERS:
            return None
        if pose != guess:
            spread = np.hypot(*np.ptp(starts[agree], axis=0)) / max(detail.shape)
            if spread < SPREAD or len(set(self._things[alike][agree])) < FEWEST_THINGS:
                return None
        self._most_found = max(self._most_found, int(agree.sum()))
        self.found = float(agree.sum() / self._most_found)
        return pose

    def search(self, detail: Plane) -> Pose | None:
        """The same for a picture that may lie anywhere."""
        located = (self.locate(detail, step.after(self.pose)) for step in self._jumps(detail))
        return next((pose for pose in located if pose and not self.rules_out(detail, pose)), None)

    def align_edges(self, detail: Plane, guess: Pose) -> Pose | None:
        """Slower than following corners, and it needs a closer guess."""
        if self._edges.mean() < PLAIN:
            return None
        fit = self._fit(detail, guess)
        if fit > 0.85:
            return guess
        near_edges = cv2.dilate(self._edges.astype(np.uint8), np.ones((7, 7), np.uint8))
        halves = [cv2.pyrDown(each) for each in (self._turned_back(detail, guess), self.detail)]
        until, start = (cv2.TERM_CRITERIA_COUNT + cv2.TERM_CRITERIA_EPS, 15, 1e-3), Pose().matrix
        try:
            _, matrix = cv2.findTransformECC(
                halves[0],
                halves[1],
                start.astype(np.float32),
                cv2.MOTION_EUCLIDEAN,
                until,
                near_edges[::2, ::2].copy(),
                3,
            )
        except cv2.error:
            return None
        step = Pose.of_matrix(np.asarray(matrix, float)).scaled(2).inverse
        pose = guess.after(self.pose.inverse).after(step).after(self.pose)
        return pose if self._fit(detail, pose) > max(0.5, fit + 0.03) else None

    def rules_out(self, detail: Plane, pose: Pose) -> bool:
        """Whether the table has edges, and most of them are not where this pose puts them."""
        return bool(self._edges.mean() >= PLAIN and self._fit(detail, pose) < 0.4)

    def _fit(self, detail: Plane, pose: Pose) -> float:
        then, now = (
            each[self._edges].astype(int) - 128
            for each in (self.detail, self._turned_back(detail, pose))
        )
        return float((abs(now - then) < 0.6 * abs(then)).mean())

    def _turned_back(self, detail: Plane, pose: Pose) -> Plane:
        if pose == self.pose:
            return detail
        matrix, flags = (
            pose.after(self.pose.inverse).matrix,
            cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        return np.asarray(
            cv2.warpAffine(detail, matrix, detail.shape[::-1], None, flags, 0, (128,))
        )

    def _jumps(self, detail: Plane) -> Iterator[Pose]:
        (points, marks), (points_now, marks_now) = self._features, _features(detail)
        if len(points) and len(points_now):
            matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(marks, marks_now)
            starts = points[[match.queryIdx for match in matches]]
            if fit := _fitted(starts, points_now[[match.trainIdx for match in matches]], 3):
                yield fit[0]
        # A plain table has edges and shading, and few corners to match.
        shift, _ = cv2.phaseCorrelate(self.detail.astype(np.float32), detail.astype(np.float32))
        yield Pose(1, complex(*shift))

    @cached_property
    def _features(self) -> tuple[Points, Plane]:
        return _features(self.detail)


class Registration:
    def __init__(self, first: SteadyFrame) -> None:
        self.unsure = False
        """The table is not where it was in the last frame, and was not found elsewhere."""
        self.lost = False
        """The camera was turned too far to follow. It ends if the camera is turned back."""
        self._pose = first.pose
        self._detail = _detail(first.thumbnail)
        self._key = KeyFrame(self._detail, first.pose.scaled(first.scale), (), None)
        self._key_thumbnail = first.thumbnail
        self._home: KeyFrame | None = None
        self._found_at = self._searched_at = first.time

    @property
    def wants_a_key_frame(self) -> bool:
        """While the camera moves, the key frame's corners leave the picture or change."""
        return not self.unsure and self._key.found < 0.4

    def steady(self, frame: Frame, thumbnail: Image) -> SteadyFrame:
        scale = max(thumbnail.shape[:2]) / max(frame.size)
        self._detail, guess = _detail(thumbnail), self._pose.scaled(scale)
        pose = self._key.locate(self._detail, guess)
        if pose is None:
            self._key.found, pose = 0, self._key.align_edges(self._detail, guess)
        if (pose is None or self._home) and frame.time - self._searched_at >= SEARCH_EVERY:
            self._searched_at = frame.time
            if self._home and (back := self._home.search(self._detail)):
                self._key, self._home, self.lost, pose = self._home, None, False, back
            pose = pose or self._key.search(self._detail)
        self.unsure = pose is None and self._key.rules_out(self._detail, guess)
        if pose and pose != guess:
            self._pose = pose.scaled(1 / scale)
        if not self.unsure:
            self._found_at = frame.time
        return SteadyFrame(frame, thumbnail, self._pose)

    def take_key_frame(self, view: SteadyFrame, dice: Sequence[Box], hands: Plane) -> None:
        """Of the frame that was just steadied. `dice` are places on the table."""
        if self.unsure:
            if view.time - self._found_at < LOST_AFTER or self._is_obscured(view.thumbnail):
                return
            self._home, self.lost, self.unsure = self._home or self._key, True, False
        boxes = [view.in_thumbnail(die) for die in dice]
        self._key = KeyFrame(self._detail, view.pose.scaled(view.scale), boxes, hands)
        self._key_thumbnail = view.thumbnail

    def _is_obscured(self, thumbnail: Image) -> bool:
        """In the dark or out of focus, the table is not found although the camera stands still."""
        then, now = (cv2.resize(each, (24, 24)) for each in (self._key_thumbnail, thumbnail))
        same_shading = cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED).item() > 0.85
        blurred = _sharpness(self._detail) < 0.7 * _sharpness(self._key.detail)
        return bool(now.mean() < 0.35 * then.mean() or (same_shading and blurred))


def _detail(thumbnail: Image) -> Plane:
    """Local contrast, which stays the same under another exposure or a soft shadow."""
    levels = cv2.LUT(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), _LOG_LEVELS)
    return np.asarray(cv2.addWeighted(levels, 4, cv2.blur(levels, (21, 21)), -4, 128), np.uint8)


def _sharpness(detail: Plane) -> float:
    return float(np.percentile(np.abs(cv2.Laplacian(detail, cv2.CV_16S, ksize=3)), 99))


def _features(detail: Plane) -> tuple[Points, Plane]:
    orb = cv2.ORB.create(300, nlevels=3, edgeThreshold=12, patchSize=25, fastThreshold=6)
    points, marks = orb.detectAndCompute(detail, None)
    return np.array([each.pt for each in points], np.float32), np.asarray(marks)


def _fitted(starts: Points, ends: Points, error: float) -> tuple[Pose, NDArray[np.bool_]] | None:
    """The pose that most pairs of points agree on, and which of them do."""
    if len(starts) < FEWEST_CORNERS:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=error)
    if (
        matrix is None
        or not 0.5 < abs((pose := Pose.of_matrix(np.asarray(matrix, float))).turn) < 2
    ):
        return None
    return pose, agree.ravel() > 0
