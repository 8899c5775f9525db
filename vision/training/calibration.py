"""Fits the odds of a die and the `sure` thresholds, on pictures that training never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from vision.dice import UNKNOWN, Die, Image
from vision.evaluation.figures import matched
from vision.evaluation.labels import TrueDie
from vision.reading.classes import face_of
from vision.reading.crops import crop
from vision.reading.judge import Judge
from vision.reading.verdicts import Verdict, log_odds
from vision.reading.weights import Calibration, Weights, is_d6_number
from vision.training.art.library import Library
from vision.training.exams import Examiner
from vision.training.photos import Photo

SILENT_SHARE = 0.003
"""Of the sure readings, those that may be wrong or phantom."""
_LEAST_SURE = 0.9


class Case(NamedTuple):
    """One find, with the die that is really there."""

    truth: TrueDie | None
    score: float
    verdict: Verdict
    is_real: bool


def calibrate(folder: Path, library: Library, photos: Sequence[Photo], renders: int) -> Calibration:
    """Both `library` and `photos` are of the validation split."""
    judge = Judge(Weights.load(folder))
    pictures = tqdm(_pictures(library, photos, renders), "Calibrating", disable=None)
    calibration = fitted([case for picture in pictures for case in _cases(judge, *picture)])
    calibration.save(folder)
    return calibration


def fitted(cases: Sequence[Case]) -> Calibration:
    calibration = _with_fitted_odds(Calibration(), cases)
    outcomes: dict[bool, list[tuple[float, bool]]] = {True: [], False: []}
    for truth, score, verdict, _ in cases:
        face, chance = calibration.weighed(verdict, score).guesses[0]
        if face != UNKNOWN and (truth is None or truth.face):
            is_right = truth is not None and truth.face == face
            outcomes[is_d6_number(face, verdict.kind)].append((chance, is_right))
    return replace(
        calibration, sure=threshold(outcomes[False]), sure_of_d6_number=threshold(outcomes[True])
    )


def threshold(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The lowest confidence from which few enough of these (confidence, right) are wrong."""
    ranked = sorted(outcomes, reverse=True)
    wrong = np.cumsum([not right for _, right in ranked])
    safe = np.flatnonzero(wrong <= SILENT_SHARE * np.arange(1, len(ranked) + 1))
    return round(max(_LEAST_SURE, ranked[safe[-1]][0]), 4) if len(safe) else 1.0


def _with_fitted_odds(usual: Calibration, cases: Sequence[Case]) -> Calibration:
    """Logistic regression by Newton's method. With few cases it stays close to `usual`."""
    evidence = np.reshape([(log_odds(c.score), c.verdict.die_odds, 1) for c in cases], (-1, 3))
    is_die = np.array([case.truth is not None for case in cases], int)
    # Rendered tables are made to mislead, so the fewer real ones get an equal say.
    is_real = np.array([case.is_real for case in cases], int)
    say = len(cases) / 2 / np.bincount(is_real)[is_real]
    prior = weights = np.array([usual.finder_weight, usual.classifier_weight, usual.bias])
    for _ in range(60):
        chances = (1 + np.tanh(evidence @ weights / 2)) / 2
        slope = evidence.T @ (say * (is_die - chances)) + prior - weights
        curvature = (evidence.T * say * chances * (1 - chances)) @ evidence + np.eye(3)
        weights = weights + np.linalg.solve(curvature, slope).clip(-0.2, 0.2)
    by_finder, by_classifier, bias = weights.round(3).tolist()
    return replace(usual, finder_weight=by_finder, classifier_weight=by_classifier, bias=bias)


def _cases(judge: Judge, image: Image, truths: Sequence[TrueDie], is_real: bool) -> Iterator[Case]:
    judged = {}
    for box, score in judge.finds(image):
        verdict = judge.verdict(image, box, judge.weights.classifier([crop(image, box)]))
        judged[Die(box, verdict.kind, verdict.guesses[0].face, "", score, False)] = score, verdict
    for truth, find in matched(truths, list(judged)):
        if find:
            yield Case(truth, *judged[find], is_real)


def _pictures(
    library: Library, photos: Sequence[Photo], renders: int
) -> Iterator[tuple[Image, Sequence[TrueDie], bool]]:
    yield from ((photo.image, photo.dice, True) for photo in photos if not photo.is_oblique)
    examiner, of_symbols = Examiner(library, seed=0), renders // 3
    for paper in chain(examiner.mixed(renders - of_symbols), examiner.symbols(of_symbols)):
        dice = [TrueDie(die.box, None, face_of(die.sprite.print)) for die in paper.dice]
        yield paper.picture, dice, False
