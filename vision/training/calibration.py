"""Fits the `sure` threshold on pictures that training never saw."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.dice import UNKNOWN, Image
from vision.evaluation.figures import matched
from vision.evaluation.labels import TrueDie
from vision.reading import DiceReader
from vision.reading.classes import face_of
from vision.reading.weights import Calibration
from vision.training.art.library import Library
from vision.training.exams import Examiner
from vision.training.photos import Photo

SILENT_SHARE = 0.002
"""Of the sure readings, those that may be wrong."""
_LEAST_SURE = 0.9


def calibrate(folder: Path, library: Library, photos: Sequence[Photo], renders: int) -> Calibration:
    """Both `library` and `photos` are of the validation split."""
    reader = DiceReader(model=folder)
    outcomes = [
        (reading.confidence, reading.face == truth.face)
        for image, truths in tqdm(_pictures(library, photos, renders), "Calibrating", disable=None)
        for truth, reading in matched(truths, reader.read(image))
        if truth and truth.face and reading and reading.face != UNKNOWN
    ]
    calibration = Calibration(sure=threshold(outcomes))
    calibration.save(folder)
    return calibration


def threshold(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The lowest confidence from which few enough of these (confidence, right) are wrong."""
    ranked = sorted(outcomes, reverse=True)
    wrong = np.cumsum([not right for _, right in ranked])
    safe = np.flatnonzero(wrong <= SILENT_SHARE * np.arange(1, len(ranked) + 1))
    return round(max(_LEAST_SURE, ranked[safe[-1]][0]), 4) if len(safe) else 1.0


def _pictures(
    library: Library, photos: Sequence[Photo], renders: int
) -> Iterator[tuple[Image, Sequence[TrueDie]]]:
    yield from ((photo.image, photo.dice) for photo in photos if not photo.is_oblique)
    for paper in Examiner(library, seed=0).mixed(renders):
        yield paper.picture, [TrueDie(d.box, None, face_of(d.sprite.print)) for d in paper.dice]
