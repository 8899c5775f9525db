"""How well a set reads: each example is read by a head that was fitted without it."""

from collections import Counter
from dataclasses import dataclass

from dicekeeper.vision.reading.inference import Cascade
from dicekeeper.vision.reading.networks.weights import shipped
from dicekeeper.vision.teaching.dice_set import DiceSet
from dicekeeper.vision.teaching.example import Example
from dicekeeper.vision.teaching.head import predicted

ENOUGH_EXAMPLES = 5
_FOLDS = 5


@dataclass(frozen=True)
class Trial:
    example: Example
    read_as: str
    sure: bool

    @property
    def right(self) -> bool:
        return self.read_as == self.example.face


@dataclass(frozen=True)
class FaceReport:
    face: str
    trials: tuple[Trial, ...]

    @property
    def right(self) -> int:
        return sum(trial.right for trial in self.trials)

    @property
    def sure(self) -> int:
        return sum(trial.right and trial.sure for trial in self.trials)

    @property
    def taken_for(self) -> list[str]:
        """The faces that it was confused with, the commonest first."""
        wrong = Counter(trial.read_as for trial in self.trials if not trial.right)
        return [face for face, _ in wrong.most_common()]

    @property
    def examples_missing(self) -> int:
        return max(0, ENOUGH_EXAMPLES - len(self.trials))


def check(dice_set: DiceSet) -> list[FaceReport]:
    trials, cascade = {}, Cascade(shipped())
    by_face = [example for face in dice_set.faces for example in dice_set.showing(face)]
    for fold in range(min(_FOLDS, len(by_face))):
        held_out = by_face[fold::_FOLDS]
        head = dice_set.without(example.id for example in held_out).fitted(cascade)
        for example in held_out:
            prediction = predicted(example, cascade)
            estimate = (
                head.adjusted(prediction, prediction.estimate) if head else prediction.estimate
            )
            sure = cascade.weights.calibration.is_sure(estimate)
            trials[example.id] = Trial(example, estimate.face, sure)
    return [
        FaceReport(face, tuple(trials[example.id] for example in dice_set.showing(face)))
        for face in dice_set.faces
    ]
