"""The first stage: where in a picture the dice are."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.reading.crops import crop
from dicekeeper.vision.reading.networks.runtime import Floats, Network

PADDING = (114, 114, 114)
_STRIDE = 32
_USUAL_SIDE, _LONGEST_SIDE = 640, 1600
_REDUCTION = 2.2
"""A die of 32 pixels is still found in a picture made this much smaller."""

# Sizes of dice, in the pixels that the network sees.
_SMALL_BUT_PLAIN = 15
_LARGEST_DIE = 96
"""A larger one is also sought in a picture a quarter the size."""
_SMALLEST_DIE, _SMALLEST_LEFT_OVER = 9, 18

_SAME_DIE = 0.45
_CLOSE_SIDE, _CLOSE_MARGIN = 96, 2.6
_LIFTED = (255 * np.sqrt(np.linspace(0, 1, 256))).astype(np.uint8)


class Detection(NamedTuple):
    box: Box
    score: float


class Detector:
    def __init__(self, file: Path) -> None:
        self._network = Network(file)

    def __call__(
        self, image: Image, least_score: float, die_size: float | None = None
    ) -> list[Detection]:
        """Knowing the size of the smallest dice, it can reduce the picture further."""
        height, width = image.shape[:2]
        detections = []
        for level, reduced in enumerate(_pyramid(image, die_size)):
            rows = self._network(_padded(reduced)[None])[0][0].T
            rows = rows[rows[:, 4] > least_score]
            rows = rows[rows[:, 2:4].max(1) > (_SMALLEST_LEFT_OVER if level else _SMALLEST_DIE)]
            scale = (width / reduced.shape[1], height / reduced.shape[0])
            detections += [
                Detection(boxed(rows[n, :4], scale, width, height), float(rows[n, 4]))
                for n in unrepeated(rows[:, :4], rows[:, 4])
            ]
        return best_of_each(detections)

    def afresh(self, image: Image, least_score: float) -> list[Detection]:
        """A search that is unlikely to miss the same die as the first."""
        width, detections = image.shape[1], self(_otherwise(image), least_score)
        return [
            Detection(Box(width - b.right, b.top, width - b.left, b.bottom), s)
            for b, s in detections
        ]

    def closely(self, image: Image, detections: Sequence[Detection]) -> list[Detection]:
        """Each detection again, at the size that the network sees best."""
        height, width = image.shape[:2]
        closer = []
        for box, _ in detections:
            patch = crop(image, box, side=_CLOSE_SIDE, margin=_CLOSE_MARGIN)
            direct, mirrored = self._network(np.stack([patch, _otherwise(patch)]))[0].swapaxes(1, 2)
            mirrored[:, 0] = _CLOSE_SIDE - mirrored[:, 0]
            scale = box.size * _CLOSE_MARGIN / _CLOSE_SIDE
            best = _in_the_middle(np.vstack([direct, mirrored]))
            best[:2] += np.divide(box.centre, scale) - _CLOSE_SIDE / 2
            closer.append(Detection(boxed(best[:4], (scale, scale), width, height), float(best[4])))
        return closer


def _in_the_middle(rows: Floats) -> Floats:
    """The best row of a close look that is about the detection itself, not a neighbour or a pip."""
    size = _CLOSE_SIDE / _CLOSE_MARGIN
    aside = np.hypot(*(rows[:, :2] - _CLOSE_SIDE / 2).T) / size
    fits = (aside < 0.3) & (abs(np.log(rows[:, 2:4].max(1) / size + 1e-6)) < 0.35)
    if not fits.any():
        return np.array([_CLOSE_SIDE / 2, _CLOSE_SIDE / 2, size, size, 0])
    return np.asarray(rows[np.argmax(rows[:, 4] * fits)])


def _otherwise(image: Image) -> Image:
    """Mirrored, and with its shadows lifted, which shows the edges of a dark die."""
    return np.asarray(cv2.LUT(cv2.flip(image, 1), _LIFTED))


def unrepeated(centred_boxes: Floats, scores: Floats) -> list[int]:
    """Which rows of (x, y, width, height) are the best of those that overlap them."""
    corners = centred_boxes.copy()
    corners[:, :2] -= corners[:, 2:] / 2
    return list(cv2.dnn.NMSBoxes(corners.tolist(), scores.tolist(), 0, _SAME_DIE))


def boxed(centred: Floats, scale: tuple[float, float], width: int, height: int) -> Box:
    centre, half = centred[:2] * scale, centred[2:] * scale / 2
    corners = np.clip([centre - half, centre + half], 0, (width, height))
    return Box(*corners.ravel().tolist())


def _pyramid(image: Image, die_size: float | None) -> Iterator[Image]:
    longest = max(image.shape[:2])
    side = min(longest, max(_USUAL_SIDE, longest / _REDUCTION), _LONGEST_SIDE)
    if die_size:
        side = min(side, longest * _SMALL_BUT_PLAIN / die_size)
    while True:
        image = _reduced(image, side / max(image.shape[:2]))
        yield image
        if min(image.shape[:2]) <= _LARGEST_DIE:
            return
        side /= 4


def _reduced(image: Image, scale: float) -> Image:
    """In halves and then by interpolation, as OpenCV's averaging is slow at any other ratio."""
    size = [max(1, round(length * scale)) for length in image.shape[1::-1]]
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = np.asarray(cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2)))
    return np.asarray(cv2.resize(image, size))


def _padded(image: Image) -> Image:
    below, right = (-length % _STRIDE for length in image.shape[:2])
    return np.asarray(
        cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_CONSTANT, value=PADDING)
    )


def holds(outer: Box, inner: Box) -> bool:
    # A small die may well lie in an empty corner of the game box's box, but not in its middle.
    return (
        outer.left < inner.right
        and inner.left < outer.right
        and math.dist(outer.centre, inner.centre) < 0.42 * outer.size
        and inner.area < 0.7 * outer.area
        and inner.shared_area(outer) > 0.75 * inner.area
    )


def best_of_each(detections: Iterable[Detection]) -> list[Detection]:
    """One that is well inside another is kept: a close-up die and its artwork both pass as dice."""

    def is_same(a: Box, b: Box) -> bool:
        return a.overlap(b) > _SAME_DIE and not (holds(a, b) or holds(b, a))

    kept: list[Detection] = []
    for detection in sorted(detections, key=lambda detection: -detection.score):
        if detection.box.area and not any(is_same(detection.box, other.box) for other in kept):
            kept.append(detection)
    return kept
