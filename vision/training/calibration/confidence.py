"""Fits how the networks' scores become a confidence, and from which one a reading is `sure`."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from dicekeeper.vision.dice import UNKNOWN, Die, Image
from dicekeeper.vision.evaluation.figures import matched
from dicekeeper.vision.evaluation.labels import TrueDie
from dicekeeper.vision.reading.classes import face_of
from dicekeeper.vision.reading.estimates import Estimate, log_odds
from dicekeeper.vision.reading.inference import Cascade, Scores
from dicekeeper.vision.reading.networks.weights import Calibration, Weights, is_d6_number
from dicekeeper.vision.reading.posture import Posture, in_photo
from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.calibration.regression import logistic, threshold
from dicekeeper.vision.training.calibration.similarity import with_fitted_similarity
from dicekeeper.vision.training.exams import ExamRenderer
from dicekeeper.vision.training.photos import Photo

_REAL_SHARE = 0.8
_DIE_WEIGHTS, _FACE_WEIGHTS = (0.2, 0.35, 0.5, 0.65), (0.5, 0.65, 0.8, 1.0)
_UNKNOWN_BIASES = (-1.5, -0.75, 0.0)
_PICTURES_FOR_A_TAUGHT_SET = 6


class Case(NamedTuple):
    """One detection, with the die that is really there."""

    truth: TrueDie | None
    score: float
    estimate: Estimate
    is_real: bool
    scores: Scores | None = None
    lies_flat: bool = True
    """If not, the reader is never sure of it, whatever its confidence."""

    def under(self, calibration: Calibration) -> "Case":
        return self._replace(estimate=self.scores.estimate(calibration)) if self.scores else self


def calibrate(folder: Path, library: Library, photos: Sequence[Photo], renders: int) -> Calibration:
    """Both `library` and `photos` are of the validation split."""
    cascade = Cascade(Weights.load(folder))
    pictures = tqdm(_pictures(library, photos, renders), "Calibrating", disable=None)
    calibration = fitted([case for picture in pictures for case in _cases(cascade, *picture)])
    sets = renders // _PICTURES_FOR_A_TAUGHT_SET
    calibration = with_fitted_similarity(calibration, cascade, library, sets)
    calibration.save(folder)
    return calibration


def fitted(cases: Sequence[Case]) -> Calibration:
    calibration = _with_fitted_odds(_with_fitted_scores(Calibration(), cases), cases)
    outcomes: dict[bool, list[tuple[float, bool]]] = {True: [], False: []}
    flat = (case.under(calibration) for case in cases if case.lies_flat)
    for truth, score, estimate, *_ in flat:
        face, chance = calibration.weighed(estimate, score).guesses[0]
        if face != UNKNOWN and (truth is None or truth.face):
            is_right = truth is not None and truth.face == face
            outcomes[is_d6_number(face, estimate.kind)].append((chance, is_right))
    bars = {"sure": threshold(outcomes[False]), "sure_of_d6_number": threshold(outcomes[True])}
    return calibration.model_copy(update=bars)


def _with_fitted_scores(usual: Calibration, cases: Sequence[Case]) -> Calibration:
    """The weights under which the true faces are likeliest."""
    read = [(c.scores, c.truth.face) for c in cases if c.scores and c.truth and c.truth.face]

    def log_loss(calibration: Calibration) -> float:
        estimates = ((scores.estimate(calibration), face) for scores, face in read)
        return -sum(math.log(v.chances.get(face, 0) / v.die_chance + 1e-4) for v, face in estimates)

    names = "die_weight", "face_weight", "unknown_bias"
    tried = product(_DIE_WEIGHTS, _FACE_WEIGHTS, _UNKNOWN_BIASES)
    others = (usual.model_copy(update=dict(zip(names, each, strict=True))) for each in tried)
    return min([usual, *others], key=log_loss)


def _with_fitted_odds(usual: Calibration, cases: Sequence[Case]) -> Calibration:
    evidence = np.reshape([(log_odds(c.score), c.estimate.die_odds, 1) for c in cases], (-1, 3))
    is_die = np.array([case.truth is not None for case in cases])
    # Rendered tables are made to mislead, so the fewer real ones count for more.
    is_real = np.array([case.is_real for case in cases], int)
    counts = len(cases) * np.where(is_real, _REAL_SHARE, 1 - _REAL_SHARE)
    counts /= np.bincount(is_real)[is_real]
    names = "detector_weight", "classifier_weight", "bias"
    weights = logistic(evidence, is_die, [getattr(usual, name) for name in names], counts)
    return usual.model_copy(update=dict(zip(names, weights, strict=True)))


def _cases(
    cascade: Cascade, image: Image, truths: Sequence[TrueDie], is_real: bool
) -> Iterator[Case]:
    detections, cases = cascade.detections(image), {}
    for (box, score), whole in zip(
        detections, cascade.classify(image, [f.box for f in detections]), strict=True
    ):
        prediction = cascade.refine(image, whole) if whole.estimate.die_chance > 0.01 else whole
        die = Die(box, prediction.estimate.kind, prediction.estimate.face, "", score, False)
        lies_flat = in_photo(prediction, []) is Posture.FLAT
        cases[die] = Case(None, score, prediction.estimate, is_real, prediction.scores, lies_flat)
    return (cases[die]._replace(truth=truth) for truth, die in matched(truths, list(cases)) if die)


def _pictures(
    library: Library, photos: Sequence[Photo], renders: int
) -> Iterator[tuple[Image, Sequence[TrueDie], bool]]:
    yield from ((photo.image, photo.dice, True) for photo in photos if not photo.is_oblique)
    renderer, of_symbols = ExamRenderer(library, seed=0), renders // 3
    for picture, dice, *_ in chain(
        renderer.mixed(renders - of_symbols), renderer.symbols(of_symbols)
    ):
        yield picture, [TrueDie(die.box, None, face_of(die.sprite.print)) for die in dice], False
