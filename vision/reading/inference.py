"""The cascade: a glance at every find with the small networks, and a closer look where needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.dice import UNKNOWN, Box, Image, Lean
from vision.reading.classes import NOT_A_DIE, PRINTS, is_numeral
from vision.reading.classifier import DieLooks, FaceLooks
from vision.reading.crops import D4_MARGIN, MARGIN, TopFace, crop, face_crop, middle_of, up_hint
from vision.reading.detector import Find, best_of_each
from vision.reading.nesting import unnested
from vision.reading.network import Floats
from vision.reading.verdicts import Verdict, log_odds
from vision.reading.weights import Calibration, Weights

_PERHAPS_A_DIE, _PLAIN_FIND = 0.03, 0.7
_MOST_CLOSE_LOOKS = 40
_BEYOND_DOUBT = 0.99
# Degrees and scale. The networks know quarter turns already, so these lie between them.
_SECOND_LOOKS = ((-23, 0.96), (23, 1.04), (45, 1.0))
_FACE_TURNS = ((0, 135), (203, 292))
"""The second pair is for a face that the first leaves in doubt."""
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

    def verdict(self, calibration: Calibration) -> Verdict:
        """Only the whole die shows its kind, or that it is a die."""
        prints = calibration.die_weight * self.by_die + calibration.face_weight * self.by_face
        prints[PRINTS.index(UNKNOWN)] += calibration.unknown_bias
        prints[PRINTS.index(NOT_A_DIE)] = prints.min()
        verdict = Verdict.of(prints, self.kinds)
        if self.by_flipped_face is not None:
            verdict = verdict.mixed_with(
                Verdict.of(self.by_flipped_face, self.kinds), self.mirrored
            )
        return verdict.as_likely_a_die_as(Verdict.of(self.by_die, self.kinds))


@dataclass(frozen=True, eq=False)
class Opinion:
    """What the networks make of one find, before taught faces and a game's wishes come into it."""

    box: Box
    table: Lean | None
    """How the classifier was told that the table leans there."""
    picture: Image
    glance: DieLooks
    verdict: Verdict
    face: FaceLooks | None = None
    """After a closer look."""
    scores: Scores | None = None

    @property
    def lean(self) -> Lean:
        return Lean(*self.glance.top[0].tolist())

    @property
    def shows_numeral(self) -> bool:
        return is_numeral(PRINTS[1 + self.glance.prints[0, 1:].argmax()])

    @property
    def is_plain(self) -> bool:
        """Nothing is to be gained from a closer look. Only that can tell a mirrored numeral."""
        return self.verdict.face_share > _BEYOND_DOUBT and not (
            self.shows_numeral or self.verdict.face == UNKNOWN
        )


@dataclass(frozen=True)
class Cascade:
    weights: Weights

    def quick_finds(self, image: Image, least_score: float, die_size: float | None) -> list[Find]:
        return self._unnested(image, self.weights.detector(image, least_score, die_size))

    def finds(self, image: Image, *, twice: bool = False) -> list[Find]:
        """Doubtful finds are looked at closely. With no plain die, it searches twice."""
        strongest = self.weights.strongest_detector
        finds = self.weights.detector(image, _PERHAPS_A_DIE)
        if twice or not any(find.score > _PLAIN_FIND for find in finds):
            finds = best_of_each([*finds, *strongest.afresh(image, _PERHAPS_A_DIE)])
        finds = self._unnested(image, finds)
        doubtful = [find for find in finds if find.score <= _PLAIN_FIND][:_MOST_CLOSE_LOOKS]
        closer = dict(zip(doubtful, strongest.closely(image, doubtful), strict=True))
        return self._unnested(image, best_of_each(_joined(f, closer.get(f, f)) for f in finds))

    def glance(
        self, image: Image, boxes: Sequence[Box], tables: Sequence[Lean | None] | None = None
    ) -> list[Opinion]:
        if not boxes:
            return []
        tables = tables or [None] * len(boxes)
        pictures = [crop(image, box) for box in boxes]
        looks = self.weights.classifier(pictures, [up_hint(table) for table in tables])
        rows = [DieLooks(*(part[n : n + 1] for part in looks)) for n in range(len(boxes))]
        return [
            Opinion(box, table, picture, row, Verdict.of(row.prints[0], row.kinds[0]))
            for box, table, picture, row in zip(boxes, tables, pictures, rows, strict=True)
        ]

    def study(self, image: Image, opinion: Opinion, *, fully: bool = False) -> Opinion:
        """The large classifier's look. It takes more looks while in doubt, or all with `fully`."""
        glance, kind = opinion.glance, opinion.verdict.kind
        top = TopFace.marked(glance.marks[0, 0], opinion.box, opinion.lean)
        if kind == "d4":
            # The large classifier cannot read a d4, but may know its look from a taught one.
            top = TopFace(opinion.box.centre, opinion.box.area / 2, Lean(0, 0))
            face = self.weights.face_classifier([face_crop(image, top, kind)])
            return replace(opinion, face=face, verdict=self._d4(image, opinion))
        crops = [face_crop(image, top, kind, turn) for turn in _FACE_TURNS[0]]
        face = self.weights.face_classifier(crops)
        scores = Scores(glance.prints[0], face.prints.mean(0), glance.kinds[0])
        if fully or scores.verdict(self.weights.calibration).face_share < _BEYOND_DOUBT:
            more = [face_crop(image, top, kind, turn) for turn in _FACE_TURNS[1]]
            both = zip(face, self.weights.face_classifier(more), strict=True)
            face, again = FaceLooks(*map(np.concatenate, both)), self._again(image, opinion, MARGIN)
            prints = np.concatenate([glance.prints, again.prints]).mean(0)
            kinds = np.concatenate([glance.kinds, again.kinds]).mean(0)
            scores = Scores(prints, face.prints.mean(0), kinds)
        if opinion.shows_numeral:
            scores = self._with_mirror(scores, crops, face)
        verdict = scores.verdict(self.weights.calibration)
        return replace(opinion, face=face, scores=scores, verdict=verdict)

    def _with_mirror(self, scores: Scores, crops: list[Image], face: FaceLooks) -> Scores:
        """In a mirror a 2 is much like a 5. An 8 reads the same either way, and loses nothing."""
        if (odds := face.mirrored.mean()) < log_odds(_HARDLY_MIRRORED):
            return scores
        flipped = self.weights.face_classifier([each[:, ::-1] for each in crops])
        # Of the two crops exactly one is mirrored, so what counts is which looks more so.
        odds = odds - flipped.mirrored.mean() + log_odds(_MIRRORED_CAMERAS)
        mirrored = float(1 + np.tanh(odds / 2)) / 2
        return scores._replace(mirrored=mirrored, by_flipped_face=flipped.prints.mean(0))

    def _d4(self, image: Image, opinion: Opinion) -> Verdict:
        if opinion.verdict.face_share > _BEYOND_DOUBT:
            return opinion.verdict
        # A triangle's middle is not that of its box, and the numerals lie around the middle.
        box = opinion.box
        x, y = ((at - 0.5) * MARGIN * box.size for at in middle_of(opinion.glance.marks[0, 0]))
        close = self._again(image, replace(opinion, box=box.moved(x, y)), D4_MARGIN)
        verdict = Verdict.of(close.prints.mean(0), opinion.glance.kinds[0])
        return verdict.as_likely_a_die_as(opinion.verdict)

    def _again(self, image: Image, opinion: Opinion, margin: float) -> DieLooks:
        """Told the lean that it found at first, a turned look keeps to the same face."""
        return self.weights.classifier(
            [crop(image, opinion.box, turn=turn, margin=margin * by) for turn, by in _SECOND_LOOKS],
            [up_hint(opinion.table or opinion.lean, turn) for turn, _ in _SECOND_LOOKS],
        )

    def _unnested(self, image: Image, finds: Sequence[Find]) -> list[Find]:
        return unnested(finds, lambda boxes: [each.verdict for each in self.glance(image, boxes)])


def _joined(first: Find, close: Find) -> Find:
    return Find(
        (close if close.score > first.score else first).box, (first.score + close.score) / 2
    )
