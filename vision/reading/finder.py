"""The first stage: where in a picture the dice are."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Box, Image
from vision.reading.network import Floats, Network

_STRIDE = 32
_USUAL_SIDE, _LONGEST_SIDE = 640, 1600
_REDUCTION = 2.2
"""A die of 32 pixels is still found in a picture made this much smaller."""
_LARGEST_DIE = 160
"""In the pixels that the network sees. A larger one is left to a picture a quarter the size."""
_SMALLEST_DIE, _SMALLEST_LEFT_OVER = 9, 24
_SAME_DIE = 0.45


class Find(NamedTuple):
    box: Box
    score: float


class Finder:
    def __init__(self, file: Path) -> None:
        self._network = Network(file)

    def __call__(self, image: Image, least_score: float) -> list[Find]:
        height, width = image.shape[:2]
        finds = []
        for level, reduced in enumerate(_pyramid(image)):
            rows = self._network(_padded(reduced)[None])[0][0].T
            sizes = rows[:, 2:4].max(1)
            smallest = _SMALLEST_LEFT_OVER if level else _SMALLEST_DIE
            rows = rows[(rows[:, 4] > least_score) & (sizes > smallest)]
            scale = (width / reduced.shape[1], height / reduced.shape[0])
            finds += [
                Find(boxed(rows[n, :4], scale, width, height), float(rows[n, 4]))
                for n in unrepeated(rows[:, :4], rows[:, 4])
            ]
        return _unrepeated_across_sizes(finds)


def unrepeated(centred_boxes: Floats, scores: Floats) -> list[int]:
    """Which rows of (x, y, width, height) are the best of those that overlap them."""
    corners = centred_boxes.copy()
    corners[:, :2] -= corners[:, 2:] / 2
    return list(cv2.dnn.NMSBoxes(corners.tolist(), scores.tolist(), 0, _SAME_DIE))


def boxed(centred: Floats, scale: tuple[float, float], width: int, height: int) -> Box:
    centre, half = centred[:2] * scale, centred[2:] * scale / 2
    corners = np.clip([centre - half, centre + half], 0, (width, height))
    return Box(*corners.ravel().tolist())


def _pyramid(image: Image) -> Iterator[Image]:
    longest = max(image.shape[:2])
    side = min(longest, max(_USUAL_SIDE, longest / _REDUCTION), _LONGEST_SIDE)
    while True:
        scale = side / max(image.shape[:2])
        size = [max(1, round(length * scale)) for length in image.shape[1::-1]]
        image = np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA))
        yield image
        if min(size) <= 0.8 * _LARGEST_DIE:
            return
        side /= 4


def _padded(image: Image) -> Image:
    below, right = (-length % _STRIDE for length in image.shape[:2])
    grey = (114, 114, 114)
    return np.asarray(
        cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_CONSTANT, value=grey)
    )


def _unrepeated_across_sizes(finds: Iterable[Find]) -> list[Find]:
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -find.score):
        if find.box.area and not any(find.box.overlap(other.box) > _SAME_DIE for other in kept):
            kept.append(find)
    return kept
