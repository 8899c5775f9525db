"""Both stages together."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from vision.dice import UNKNOWN, Box, Die, Image
from vision.reading.classifier import Classifier, Looks
from vision.reading.colours import colour_of, white_level
from vision.reading.crops import CLOSE_MARGINS, MARGIN, crop, middle_of
from vision.reading.finder import Find
from vision.reading.nesting import unnested
from vision.reading.own_model import OwnModel
from vision.reading.verdicts import Verdict
from vision.reading.weights import Weights, shipped

_LIKELY_A_DIE, PERHAPS_A_DIE = 0.3, 0.1
_USUAL_SCORE = 0.7
"""Stands in for the first stage when a box comes without its score."""
_BEYOND_DOUBT = 0.99
# Degrees and scale. The network knows quarter turns already, so these lie between them.
_SECOND_LOOKS = ((-23, 0.96), (23, 1.04), (45, 1.0))


class TaughtFaces(Protocol):
    def odds(self, looks: Looks, strangeness: float) -> Mapping[str, float]:
        """Of each taught face, from one or more looks at one die."""


class Teachable(Protocol):
    def fitted(self, classifier: Classifier) -> TaughtFaces | None: ...


class DiceReader:
    """Safe to share between threads.

    `model` is a detector of the user's own whose classes are faces, or the folder of a training
    run. `expected` names the faces that a game asks for, which settles close calls.
    """

    def __init__(self, dice_set: Teachable | None = None, model: Path | str | None = None) -> None:
        path = Path(model) if model else None
        self._weights = Weights.load(path) if path and path.is_dir() else shipped()
        self._own = OwnModel(path) if path and not path.is_dir() else None
        self._taught = dice_set.fitted(self._weights.classifier) if dice_set else None

    def find(self, image: Image) -> list[Box]:
        """Where dice seem to lie. Some may turn out to be something else when they are read."""
        if self._own:
            return [seen.box for seen in self._own(image)]
        return [find.box for find in self._finds(image, _LIKELY_A_DIE)]

    def read_boxes(
        self, image: Image, boxes: Sequence[Box], expected: Collection[str] | None = None
    ) -> list[Die | None]:
        """`None` for a box that holds no die."""
        return self._read(image, boxes, [_USUAL_SCORE] * len(boxes), expected)

    def read(self, image: Image, expected: Collection[str] | None = None) -> list[Die]:
        """Every die in the picture, from left to right."""
        if self._own:
            dice = self.read_boxes(image, self.find(image), expected)
        else:
            finds = self._finds(image, PERHAPS_A_DIE)
            dice = self._read(image, [f.box for f in finds], [f.score for f in finds], expected)
        return sorted(filter(None, dice), key=lambda die: die.box)

    def _finds(self, image: Image, least_score: float) -> list[Find]:
        def judge(boxes: list[Box]) -> list[Verdict]:
            looks = self._weights.classifier([crop(image, box) for box in boxes])
            return list(map(Verdict.of, looks.prints, looks.kinds))

        return unnested(self._weights.finder(image, least_score), judge)

    def _read(
        self,
        image: Image,
        boxes: Sequence[Box],
        scores: Sequence[float],
        expected: Collection[str] | None,
    ) -> list[Die | None]:
        if not boxes:
            return []
        crops = [crop(image, box) for box in boxes]
        looks = self._weights.classifier(crops)
        white, calibration = white_level(image), self._weights.calibration
        own = self._own(image) if self._own else None
        dice: list[Die | None] = []
        for number, (box, score) in enumerate(zip(boxes, scores, strict=True)):
            verdict = self._judged(image, box, looks.rows([number]))
            verdict = verdict.with_die_odds(calibration.die_odds(score, verdict.die_odds))
            if own is not None:
                verdict = Verdict(OwnModel.chances_at(box, own), verdict.kind)
            if expected:
                verdict = verdict.narrowed_to(expected)
            colour = colour_of(crops[number], looks.marks[number], white)
            dice.append(self._die(box, verdict, colour) if verdict.is_die else None)
        return dice

    def _judged(self, image: Image, box: Box, first: Looks) -> Verdict:
        """A doubtful die is looked at again from other angles, and small print from closer."""
        verdict = self._verdict(first)
        if max(verdict.chances.values()) > _BEYOND_DOUBT:
            return verdict
        margin = CLOSE_MARGINS.get(verdict.kind, MARGIN)
        box = _about_its_middle(box, first) if verdict.kind == "d4" else box
        crops = [
            crop(image, box, turn=turn, margin=margin * scale) for turn, scale in _SECOND_LOOKS
        ]
        more = self._weights.classifier(crops)
        if margin == MARGIN:
            return self._verdict(Looks.joined([first, more]))
        # Close looks show the print, but only the outline shows the kind, or that it is a die.
        return self._verdict(more._replace(kinds=first.kinds)).as_likely_a_die_as(verdict)

    def _verdict(self, looks: Looks) -> Verdict:
        verdict = Verdict.of(looks.prints.mean(0), looks.kinds.mean(0))
        if self._taught is None:
            return verdict
        return verdict.with_taught(self._taught.odds(looks, verdict.chances[UNKNOWN]))

    def _die(self, box: Box, verdict: Verdict, colour: str) -> Die:
        guesses = verdict.guesses
        face, chance = guesses[0]
        least = OwnModel.SURE if self._own else self._weights.calibration.sure
        sure = face != UNKNOWN and chance >= least
        return Die(box, verdict.kind, face, colour, chance, sure, guesses)


def _about_its_middle(box: Box, look: Looks) -> Box:
    """A triangle's middle is not that of its box, and a d4's numerals lie around the middle."""
    x, y = ((share - 0.5) * MARGIN * box.size for share in middle_of(look.marks[0, 0]))
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)
