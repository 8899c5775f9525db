"""Both stages together."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from vision.dice import UNKNOWN, Box, Die, Image
from vision.reading.classifier import Classifier
from vision.reading.colours import colour_of, white_level
from vision.reading.company import in_company
from vision.reading.crops import crop
from vision.reading.finder import Find
from vision.reading.judge import Judge, TaughtFaces
from vision.reading.own_model import OwnModel
from vision.reading.verdicts import Verdict
from vision.reading.viewpoint import Viewpoint
from vision.reading.weights import Weights, shipped

_LIKELY_A_DIE = 0.3
_WORTH_NAMING = 0.2
"""In a photo, a die that is left out is a silent mistake, and a doubtful one only a question."""
_USUAL_SCORE = 0.7
"""Stands in for the first stage when a box comes without its score."""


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
        taught = dice_set.fitted(self._weights.classifier) if dice_set else None
        self._judge = Judge(self._weights, taught)

    def find(self, image: Image, die_size: float | None = None) -> list[Box]:
        """Where dice seem to lie. Some may turn out to be something else when they are read."""
        if self._own:
            return [seen.box for seen in self._own(image)]
        return [find.box for find in self._judge.finds(image, _LIKELY_A_DIE)]

    def read_boxes(
        self,
        image: Image,
        boxes: Sequence[Box],
        expected: Collection[str] | None = None,
        viewpoint: Viewpoint | None = None,
    ) -> list[Die | None]:
        """`None` for a box that holds no die."""
        return self._read(image, [Find(box, _USUAL_SCORE) for box in boxes], expected, 0.5)

    def read(
        self,
        image: Image,
        expected: Collection[str] | None = None,
        viewpoint: Viewpoint | None = None,
    ) -> list[Die]:
        """Every die in the picture, from left to right."""
        if self._own:
            dice = self.read_boxes(image, self.find(image), expected)
        else:
            dice = self._read(image, self._judge.finds(image), expected, _WORTH_NAMING)
        return sorted(filter(None, dice), key=lambda die: die.box)

    def read_at_rest(
        self,
        image: Image,
        expected: Collection[str] | None = None,
        viewpoint: Viewpoint | None = None,
        area: Box | None = None,
    ) -> list[Die]:
        """The dice whose centre lies in `area`, read afresh."""
        dice = self.read(image, expected, viewpoint)
        return [die for die in dice if area is None or area.holds(die.box.centre)]

    def measure(self, image: Image, viewpoint: Viewpoint) -> None:
        """These weights give no lean, so they leave the tilt unknown."""

    def _read(
        self,
        image: Image,
        finds: Sequence[Find],
        expected: Collection[str] | None,
        least_chance: float,
    ) -> list[Die | None]:
        if not finds:
            return []
        crops = [crop(image, find.box) for find in finds]
        looks = self._weights.classifier(crops)
        white, calibration = white_level(image), self._weights.calibration
        own = self._own(image) if self._own else None
        verdicts = [
            calibration.weighed(self._judge.verdict(image, box, looks.rows([number])), score)
            for number, (box, score) in enumerate(finds)
        ]
        verdicts = in_company([find.box for find in finds], verdicts)
        dice: list[Die | None] = []
        for (box, _), verdict, picture, marks in zip(
            finds, verdicts, crops, looks.marks, strict=True
        ):
            if own is not None:
                verdict = Verdict(OwnModel.chances_at(box, own), verdict.kind)
            if expected:
                verdict = verdict.narrowed_to(expected)
            is_die = verdict.die_chance > least_chance
            dice.append(
                self._die(box, verdict, colour_of(picture, marks, white)) if is_die else None
            )
        return [die and replace(die, appearance=looks.embedding[n]) for n, die in enumerate(dice)]

    def _die(self, box: Box, verdict: Verdict, colour: str) -> Die:
        guesses = verdict.guesses
        face, chance = guesses[0]
        least = (
            OwnModel.SURE if self._own else self._weights.calibration.sure_from(face, verdict.kind)
        )
        sure = face != UNKNOWN and chance >= least
        return Die(
            box, verdict.kind, face, colour, chance, sure, guesses, die_chance=verdict.die_chance
        )
