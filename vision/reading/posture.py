"""Whether a die lies flat, and whether the face that was read is really its top."""

import math
import statistics
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from vision.dice import TENS_DIE, Image, Lean
from vision.reading.inference import Prediction
from vision.reading.viewpoint import Viewpoint

# All in degrees.
_COCKED_FROM = {"d4": 28, "d6": 22}
_USUALLY_COCKED_FROM = 17
_LOWEST_CAMERA = {"d4": 60, "d6": 68, "d30": 45}
_USUAL_LOWEST_CAMERA = 58
"""A little past the limits that the manual gives, as training's were."""
_PLAINLY_ON_TOP = {"d8": 32, "d10": 26, TENS_DIE: 26, "d12": 24, "d20": 14, "d30": 17}
"""In a photo of unknown tilt, a face that leans more may be a side. A d4 or a d6 shows which."""
_NEIGHBOURS_AGREE = 12
_COCKED_AMONG_NEIGHBOURS = 28
_FEWEST_NEIGHBOURS, _MOST_NEIGHBOURS = 2, 5
_STRAIGHT_ON = Lean(0, 0)


class Posture(Enum):
    FLAT = auto()
    COCKED = auto()
    UNCERTAIN = auto()
    """Another face may be on top."""


def seen_from(viewpoint: Viewpoint, die: Prediction, image: Image) -> Posture:
    kind = die.estimate.kind
    if die.table is None:
        return Posture.UNCERTAIN if kind in _PLAINLY_ON_TOP else Posture.FLAT
    if viewpoint.misfit(die.lean, die.box, image) > _COCKED_FROM.get(kind, _USUALLY_COCKED_FROM):
        return Posture.COCKED
    is_too_low = die.lean.degrees_from(_STRAIGHT_ON) > _LOWEST_CAMERA.get(
        kind, _USUAL_LOWEST_CAMERA
    )
    return Posture.UNCERTAIN if is_too_low else Posture.FLAT


def in_photo(die: Prediction, dice: Sequence[Prediction]) -> Posture:
    """With no tilt given, the cubes nearby are all that there is to go by."""
    table = _agreed_lean(die, dice, _FEWEST_NEIGHBOURS + 1)
    if table and die.lean.degrees_from(table) > _COCKED_AMONG_NEIGHBOURS:
        return Posture.COCKED
    limit = _PLAINLY_ON_TOP.get(die.estimate.kind, math.inf)
    is_plain = die.lean.degrees_from(die.table or _STRAIGHT_ON) < limit
    return Posture.FLAT if is_plain else Posture.UNCERTAIN


def table_by_cubes(die: Prediction, dice: Sequence[Prediction]) -> Lean | None:
    """Which way is up, for a die that cannot show it."""
    if die.estimate.kind not in _PLAINLY_ON_TOP:
        return None
    return _agreed_lean(die, dice, _FEWEST_NEIGHBOURS)


def faces_seen(looks: Sequence[Prediction]) -> dict[Lean, float]:
    """Each face that several hints brought to the top of one die, and how far it can be trusted.

    A hint that points between two faces draws the lean towards itself, and blurs the map of the top
    face. So the looks with a sharp map and a clear print count most.
    """
    masks = [look.whole.marks[0, 0] for look in looks]
    sharpness = np.array([np.square(mask).sum() / (mask.sum() + 1e-6) for mask in masks])
    clearness = np.array([look.estimate.face_share for look in looks])
    trust = clearness * (sharpness / sharpness.max()) ** 3 + 1e-6
    normals, read = np.array([o.lean.normal for o in looks]), [o.estimate.face for o in looks]
    faces = (np.equal(read, face) for face in dict.fromkeys(read))
    return {Lean.of(np.square(trust[f]) @ normals[f]): float(trust[f].max()) for f in faces}


def _agreed_lean(die: Prediction, dice: Sequence[Prediction], fewest: int) -> Lean | None:
    cubes = [each for each in dice if each.estimate.kind == "d6" and each.box != die.box]
    cubes.sort(key=lambda cube: math.dist(cube.box.centre, die.box.centre))
    leans = [cube.lean for cube in cubes[:_MOST_NEIGHBOURS]]
    if len(leans) < fewest:
        return None
    middle = Lean(*map(statistics.median, zip(*leans, strict=True)))
    agreeing = sum(lean.degrees_from(middle) < _NEIGHBOURS_AGREE for lean in leans)
    return middle if agreeing >= max(fewest, len(leans) - 1) else None
