"""How one camera sees the table: its tilt, its lens, and whether it mirrors.

Each die shows a few faces, and one of them lies flat. Only under the true tilt do many dice each
have a face that leans as the table would.
"""

import math
import threading
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.reading.networks.runtime import Floats, softmax
from dicekeeper.vision.warps import Point

_TILTS = np.arange(0.0, 71)
_WIDENESS = np.array([0.0, 0.45, 0.8, 1.15])
"""A picture's longer side, in focal lengths: from a crop to a wide webcam."""
_USUAL_LENS = np.log([0.2, 0.35, 0.3, 0.15])
_SCATTER = 6.5
"""Degrees by which the classifier misjudges a lean."""
_ODD_DIE = 0.02
"""The likelihood of a die that fits no tilt, as a cocked one does."""
_KNOWN_WITHIN, _KNOWN_FROM = 9, 0.97
_FEWEST_DICE, _DICE_KEPT = 2, 60
_MIRRORED_FROM = 2
"""Numerals that are plainly mirrored, more than those that plainly are not."""
_NUMERALS_KEPT = 8


class _Evidence(NamedTuple):
    box: Box
    lean: Lean
    log_likelihood: Floats
    """For each lens and tilt."""


class Viewpoint:
    """Safe to share between threads.

    `tilt` is in degrees off vertical, looking from the picture's bottom edge. If it is not given,
    it is measured from the dice that the reader sees, and is `None` until they agree.
    """

    def __init__(self, tilt: float | None = None) -> None:
        self._given, self._lock = tilt, threading.Lock()
        self._dice: deque[_Evidence] = deque(maxlen=_DICE_KEPT)
        self._mirrorings: deque[tuple[Box, int]] = deque(maxlen=_NUMERALS_KEPT)
        self.forget()

    def forget(self) -> None:
        with self._lock:
            self._dice.clear()
            self._mirrorings.clear()
            self.tilt, self.likeliest_tilt, self.mirrored = self._given, self._given or 0.0, False
            self._lenses = softmax(_USUAL_LENS)

    def table_at(self, box: Box, image: Image, tilt: float | None = None) -> Lean | None:
        """How the table leans there. Towards a picture's edge, even an overhead view slants."""
        if (tilt := self.tilt if tilt is None else tilt) is None:
            return None
        return _table(_aside(box, image), tilt, float(self._lenses @ _WIDENESS))

    def misfit(self, lean: Lean, box: Box, image: Image) -> float:
        """Degrees between a face and the table, through whichever likely lens fits it best."""
        aside, lenses = _aside(box, image), _WIDENESS[self._lenses > 0.02].tolist()
        return min(lean.degrees_from(_table(aside, self.tilt or 0, lens)) for lens in lenses)

    def has_seen(self, box: Box, lean: Lean) -> bool:
        """A die that has not moved is no new evidence."""
        with self._lock:
            return any(
                box.overlap(die.box) > 0.85 and lean.degrees_from(die.lean) < _SCATTER
                for die in self._dice
            )

    def add_die(self, box: Box, image: Image, lean: Lean, faces: Mapping[Lean, float]) -> None:
        """`lean` is of the face that was read with no hint, and `faces` of all that could be up.

        Each of those comes with how far it can be trusted, from 0 to 1.
        """
        aside = _aside(box, image)
        tables = [[_table(aside, t, lens) for t in _TILTS.tolist()] for lens in _WIDENESS.tolist()]
        apart = [[[each.degrees_from(face) for face in faces] for each in row] for row in tables]
        fits = np.exp(-0.5 * np.square(np.array(apart) / _SCATTER))
        fit = (fits * list(faces.values())).max(2)
        with self._lock:
            self._dice.append(_Evidence(box, lean, np.log(_ODD_DIE + fit)))
            self._estimate()

    def add_numeral(self, box: Box, mirrored: float) -> None:
        """`mirrored` is the chance that it is."""
        with self._lock:
            is_new = all(box.overlap(seen) < 0.85 for seen, _ in self._mirrorings)
            if is_new and mirror_vote(mirrored):
                self._mirrorings.append((box, mirror_vote(mirrored)))
                self.mirrored = sum(vote for _, vote in self._mirrorings) >= _MIRRORED_FROM

    def _estimate(self) -> None:
        scores = _USUAL_LENS[:, None] + sum(die.log_likelihood for die in self._dice)
        if self._given is not None:
            self._lenses = softmax(scores[:, abs(_TILTS - self._given).argmin()])
            return
        chances = softmax(scores, axis=(0, 1))
        self._lenses, by_tilt = chances.sum(1), chances.sum(0)
        best = self.likeliest_tilt = float(_TILTS[by_tilt.argmax()])
        is_known = by_tilt[abs(_TILTS - best) <= _KNOWN_WITHIN].sum() > _KNOWN_FROM
        self.tilt = best if is_known and len(self._dice) >= _FEWEST_DICE else None


def mirror_vote(chance: float) -> int:
    """For a mirror, or against. An 8 or a 1 looks the same in one, and says nothing."""
    return 1 if chance > 0.6 else -1 if chance < 0.01 else 0


def _aside(box: Box, image: Image) -> Point:
    """From the picture's middle, in lengths of its longer side."""
    (height, width), (x, y) = image.shape[:2], box.centre
    return (x - width / 2) / max(width, height), (y - height / 2) / max(width, height)


def _table(aside: Point, tilt: float, wideness: float) -> Lean:
    """The table's lean, as if the camera were turned to face that place."""
    x, y = -aside[0] * wideness, -aside[1] * wideness
    length, table = math.hypot(x, y, 1), Lean.at_tilt(tilt)
    to_camera = Lean(x / length, y / length)
    facing = table.y * to_camera.y + table.z * to_camera.z
    # The shortest turn that takes the line to the camera onto the z axis.
    turned = (facing + table.z) / (1 + to_camera.z)
    return Lean(-turned * to_camera.x, table.y - turned * to_camera.y)
