"""The cascade: the small networks look at everything, and the large one where there is doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicekeeper.vision.dice import UNKNOWN, Box, Image, Lean
from dicekeeper.vision.reading.classes import NOT_A_DIE, PRINTS, is_numeral
from dicekeeper.vision.reading.crops import (
    D4_MARGIN,
    MARGIN,
    TopFace,
    crop,
    face_crop,
    middle_of,
    up_hint,
)
from dicekeeper.vision.reading.estimates import Estimate, log_odds
from dicekeeper.vision.reading.nesting import unnested
from dicekeeper.vision.reading.networks.classifier import DieOutputs, FaceOutputs
from dicekeeper.vision.reading.networks.detector import Detection, best_of_each
from dicekeeper.vision.reading.networks.runtime import Floats
from dicekeeper.vision.reading.networks.weights import Calibration, Weights

_PERHAPS_A_DIE, _PLAIN_DETECTION = 0.03, 0.7
_MOST_CLOSE_LOOKS = 40
_BEYOND_DOUBT = 0.99
# Degrees and scale. The networks know quarter turns already, so these lie between them.
_SECOND_LOOKS = ((-23, 0.96), (23, 1.04), (45, 1.0))
_FACE_TURNS = ((0, 135), (203, 292))
"""The second pair is for a face that the first leaves in doubt."""
_D4_ROOM = 1.06
"""The detector's box often cuts a d4's tips off, and so is too small."""
_D4_SHARPENING = 1.4
"""On the validation split, three close looks at a d4 are right more often than they claim."""
_HARDLY_MIRRORED = 0.01
_MIRRORED_CAMERAS = 0.1


class Scores(NamedTuple):
    """Of each print and kind, before they are weighed. Calibration fits its weights to these."""

    by_die: Floats
    by_face: Floats
    kinds: Floats
    mirrored: float = 0.0
    """The chance that it is a numeral in a mirror."""
    by_flipped_face: Floats | None = None

    def estimate(self, calibration: Calibration) -> Estimate:
        """Only the whole die shows its kind, or that it is a die."""
        prints = calibration.die_weight * self.by_die + calibration.face_weight * self.by_face
        prints[PRINTS.index(UNKNOWN)] += calibration.unknown_bias
        prints[PRINTS.index(NOT_A_DIE)] = prints.min()
        estimate = Estimate.of(prints, self.kinds)
        if self.by_flipped_face is not None:
            estimate = estimate.mixed_with(
                Estimate.of(self.by_flipped_face, self.kinds), self.mirrored
            )
        return estimate.as_likely_a_die_as(Estimate.of(self.by_die, self.kinds))


@dataclass(frozen=True, eq=False)
class Prediction:
    """What the networks make of one detection, without taught faces or a game's expected ones."""

    box: Box
    table: Lean | None
    """How the classifier was told that the table leans there."""
    picture: Image
    whole: DieOutputs
    """From the small classifier, which sees the whole die."""
    estimate: Estimate
    face: FaceOutputs | None = None
    """From the large classifier, once the prediction has been refined."""
    scores: Scores | None = None

    @cached_property
    def lean(self) -> Lean:
        return Lean(*self.whole.top[0].tolist())

    @property
    def shows_numeral(self) -> bool:
        return is_numeral(PRINTS[1 + self.whole.prints[0, 1:].argmax()])

    @property
    def is_plain(self) -> bool:
        """Nothing is to be gained from a closer look. Only that can tell a mirrored numeral."""
        return self.estimate.face_share > _BEYOND_DOUBT and not (
            self.shows_numeral or self.estimate.face == UNKNOWN
        )


@dataclass(frozen=True)
class Cascade:
    weights: Weights

    def quick_detections(
        self, image: Image, least_score: float, die_size: float | None
    ) -> list[Detection]:
        return self._unnested(image, self.weights.detector(image, least_score, die_size))

    def detections(self, image: Image, *, twice: bool = False) -> list[Detection]:
        """Doubtful detections are looked at closely. With no plain die, it searches twice."""
        strongest = self.weights.strongest_detector
        detections = self.weights.detector(image, _PERHAPS_A_DIE)
        if twice or not any(detection.score > _PLAIN_DETECTION for detection in detections):
            detections = best_of_each([*detections, *strongest.afresh(image, _PERHAPS_A_DIE)])
        detections = self._unnested(image, detections)
        doubtful = [detection for detection in detections if detection.score <= _PLAIN_DETECTION][
            :_MOST_CLOSE_LOOKS
        ]
        closer = dict(zip(doubtful, strongest.closely(image, doubtful), strict=True))
        return self._unnested(image, best_of_each(_joined(f, closer.get(f, f)) for f in detections))

    def classify(
        self, image: Image, boxes: Sequence[Box], tables: Sequence[Lean | None] | None = None
    ) -> list[Prediction]:
        if not boxes:
            return []
        tables = tables or [None] * len(boxes)
        pictures = [crop(image, box) for box in boxes]
        looks = self.weights.classifier(pictures, [up_hint(table) for table in tables])
        rows = [DieOutputs(*(part[n : n + 1] for part in looks)) for n in range(len(boxes))]
        return [
            Prediction(box, table, picture, row, Estimate.of(row.prints[0], row.kinds[0]))
            for box, table, picture, row in zip(boxes, tables, pictures, rows, strict=True)
        ]

    def refine(self, image: Image, prediction: Prediction, *, fully: bool = False) -> Prediction:
        """The large classifier's look. It takes more looks while in doubt, or all with `fully`."""
        whole, kind = prediction.whole, prediction.estimate.kind
        top = TopFace.marked(whole.marks[0, 0], prediction.box, prediction.lean)
        if kind == "d4":
            # The large classifier cannot read a d4, but may know its look from a taught one.
            top = TopFace(prediction.box.centre, prediction.box.area / 2, Lean(0, 0))
            face = self.weights.face_classifier([face_crop(image, top, kind)])
            return replace(prediction, face=face, estimate=self._d4(image, prediction))
        crops = [face_crop(image, top, kind, turn) for turn in _FACE_TURNS[0]]
        face = self.weights.face_classifier(crops)
        scores = Scores(whole.prints[0], face.prints.mean(0), whole.kinds[0])
        if fully or scores.estimate(self.weights.calibration).face_share < _BEYOND_DOUBT:
            more = [face_crop(image, top, kind, turn) for turn in _FACE_TURNS[1]]
            both = zip(face, self.weights.face_classifier(more), strict=True)
            face, again = (
                FaceOutputs(*map(np.concatenate, both)),
                self._again(image, prediction, MARGIN),
            )
            prints = np.concatenate([whole.prints, again.prints]).mean(0)
            kinds = np.concatenate([whole.kinds, again.kinds]).mean(0)
            scores = Scores(prints, face.prints.mean(0), kinds)
        if prediction.shows_numeral:
            scores = self._with_mirror(scores, crops, face)
        estimate = scores.estimate(self.weights.calibration)
        return replace(prediction, face=face, scores=scores, estimate=estimate)

    def _with_mirror(self, scores: Scores, crops: list[Image], face: FaceOutputs) -> Scores:
        """In a mirror a 2 is much like a 5. An 8 reads the same either way, and loses nothing."""
        if (odds := face.mirrored.mean()) < log_odds(_HARDLY_MIRRORED):
            return scores
        flipped = self.weights.face_classifier([each[:, ::-1] for each in crops])
        # Of the two crops exactly one is mirrored, so what counts is which looks more so.
        odds = odds - flipped.mirrored.mean() + log_odds(_MIRRORED_CAMERAS)
        mirrored = float(1 + np.tanh(odds / 2)) / 2
        return scores._replace(mirrored=mirrored, by_flipped_face=flipped.prints.mean(0))

    def _d4(self, image: Image, prediction: Prediction) -> Estimate:
        if prediction.estimate.face_share > _BEYOND_DOUBT:
            return prediction.estimate
        # A triangle's middle is not that of its box, and the numerals lie around the middle.
        box = prediction.box
        x, y = ((at - 0.5) * MARGIN * box.size for at in middle_of(prediction.whole.marks[0, 0]))
        close = self._again(image, replace(prediction, box=box.moved(x, y)), _D4_ROOM * D4_MARGIN)
        estimate = Estimate.of(_D4_SHARPENING * close.prints.mean(0), prediction.whole.kinds[0])
        return estimate.as_likely_a_die_as(prediction.estimate)

    def _again(self, image: Image, prediction: Prediction, margin: float) -> DieOutputs:
        """Told the lean that it found at first, a turned look keeps to the same face."""
        return self.weights.classifier(
            [
                crop(image, prediction.box, turn=turn, margin=margin * by)
                for turn, by in _SECOND_LOOKS
            ],
            [up_hint(prediction.table or prediction.lean, turn) for turn, _ in _SECOND_LOOKS],
        )

    def _unnested(self, image: Image, detections: Sequence[Detection]) -> list[Detection]:
        return unnested(
            detections, lambda boxes: [each.estimate for each in self.classify(image, boxes)]
        )


def _joined(first: Detection, close: Detection) -> Detection:
    return Detection(
        (close if close.score > first.score else first).box, (first.score + close.score) / 2
    )
