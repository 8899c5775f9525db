"""The second witness: a zone at rest is read afresh, with no help from tracking."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Die, Image
from dicekeeper.vision.settling.areas import apart, cut, grown, nearest_pairs, scaled
from dicekeeper.vision.settling.hands import Hands
from dicekeeper.vision.settling.motion import MOVES, change_beyond_shake, light_on
from dicekeeper.vision.settling.registration import SteadyFrame
from dicekeeper.vision.settling.tracking import LONGEST_STEP, FaceUp, Models, Track

CUT_SHORT = 0.75
"""Of its length, the least width of a die at the picture's edge that may be read for sure."""
UNREAD_AREA = 0.15, 2.5
"""In dice: the size of a patch that may be a die, or the part of one that is in view."""
SLIVER = 0.5


@dataclass(frozen=True, eq=False)
class Witnessed:
    track: Track
    die: Die
    """Sure only if both witnesses saw the die, and the same face."""


def witness(
    view: SteadyFrame,
    tracks: Sequence[Track],
    models: Models,
    area: Box | None,
    belongs: Callable[[Box], bool],
) -> list[Witnessed]:
    """Every die that either witness saw. One that tracking had missed gets a new track."""
    image, to_table = view.frame.image, view.pose.inverse
    dice = models.read_at_rest(image, area)
    pairs = nearest_pairs([die.box for die in dice], [view.pose.box(t.place) for t in tracks], 0.5)
    both = [(tracks[other], dice[one]) for one, other in pairs.items()]
    for number, die in enumerate(dice):
        if number not in pairs and belongs(place := to_table.box(die.box)):
            track = Track.begin(view, place)
            track.face_up, track.steady = FaceUp(die.face, view.time), True
            both.append((track, die))
    # A reading from a blurred or early frame is no disagreement yet.
    unsettled = [track for track, die in both if track.die is None or track.die.face != die.face]
    readings = models.read_boxes(image, [view.pose.box(track.place) for track in unsettled])
    for track, reading in zip(unsettled, readings, strict=True):
        track.die, track.readings = reading, 2
    seen = [Witnessed(track, _agreed(track.die, die, view)) for track, die in both]
    for number, track in enumerate(tracks):
        if number not in pairs.values() and track.die and track.is_die and view.shows(track.place):
            die = replace(track.die, box=view.pose.box(track.place), sure=False)
            seen.append(Witnessed(track, die))
    return sorted(seen, key=lambda each: each.die.box)


def unread_dice(
    before: SteadyFrame,
    view: SteadyFrame,
    hands: Hands,
    thrown: Sequence[Box],
    others: Sequence[Box],
    visited: Collection[Box],
) -> Iterator[Box]:
    """Places where something new has the size and colour of the thrown dice, and was not read."""
    then, now = view.aligned(before.thumbnail, before.pose), view.thumbnail
    changed = (change_beyond_shake(then, now) > MOVES * light_on(now)).astype(np.uint8)
    boxes = [view.in_thumbnail(place) for place in thrown]
    colours = [_colour(cut(now, box), cut(changed, box)) for box in boxes]
    for place in (*thrown, *others):
        cut(changed, view.in_thumbnail(grown(place, 1.5)))[:] = 0
    changed[hands.reach > 0] = 0
    usual = np.median([box.area for box in boxes])
    for left, top, width, height, area in cv2.connectedComponentsWithStats(changed)[2][1:].tolist():
        box = Box(left, top, left + width, top + height)
        if UNREAD_AREA[0] < area / usual < UNREAD_AREA[1] and box.size**2 < 4 * usual:
            colour, table = (_colour(cut(each, box), cut(changed, box)) for each in (now, then))
            # A hand that lay there before leaves a patch that is only table.
            around = _colour(cut(now, grown(box, 2)), 1 - cut(changed, grown(box, 2)))
            contrast = min(np.linalg.norm(colour - table), 2 * np.linalg.norm(colour - around))
            nearest = min(np.linalg.norm(colour - each) for each in colours)
            place = view.pose.inverse.box(scaled(box, 1 / view.scale))
            # An edge that shifts leaves a sliver too, so a die must have been seen on its way.
            came = area > SLIVER * usual or any(apart(place, at) < LONGEST_STEP for at in visited)
            if came and nearest < 0.4 * contrast:
                yield place


def _agreed(tracked: Die | None, witnessed: Die, view: SteadyFrame) -> Die:
    box, (width, height) = witnessed.box, view.frame.size
    at_the_edge = min(box.left, box.top, width - box.right, height - box.bottom) < 2
    cut_short = at_the_edge and min(box.width, box.height) < CUT_SHORT * box.size
    agreed = tracked is not None and tracked.face == witnessed.face
    return witnessed if agreed and not cut_short else replace(witnessed, sure=False)


def _colour(pixels: Image, chosen: np.ndarray) -> np.ndarray:
    return np.array(cv2.mean(pixels, chosen if chosen.any() else None)[:3])
