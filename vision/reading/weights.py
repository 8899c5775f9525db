"""A folder of models: both stages, and the figures that were calibrated for them."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import models
from vision.reading.classifier import Classifier
from vision.reading.finder import Finder
from vision.reading.verdicts import log_odds

CALIBRATION = "calibration.json"


@dataclass(frozen=True)
class Calibration:
    """The default serves a run that has not been calibrated yet."""

    sure: float = 0.95
    """The confidence from which a reading is `sure`."""
    finder_weight: float = 1.3
    classifier_weight: float = 1.0
    bias: float = -2.3

    def die_odds(self, score: float, classifier_odds: float) -> float:
        """The logarithm of the odds that a find is a die, by both stages."""
        by_finder = self.finder_weight * log_odds(score)
        return by_finder + self.classifier_weight * classifier_odds + self.bias

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), indent=2) + "\n"
        (folder / CALIBRATION).write_text(text, encoding="utf-8")


@dataclass(frozen=True)
class Weights:
    finder: Finder
    classifier: Classifier
    calibration: Calibration

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        file = folder / CALIBRATION
        calibration = Calibration(**json.loads(file.read_bytes()) if file.exists() else {})
        finder, classifier = (
            Finder(folder / "detector.onnx"),
            Classifier(folder / "classifier.onnx"),
        )
        return cls(finder, classifier, calibration)


@cache
def shipped() -> Weights:
    return Weights.load(models.FOLDER)
