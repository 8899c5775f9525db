"""A folder of models: both stages, and the figures that were calibrated for them."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import models
from vision.reading.classifier import Classifier
from vision.reading.finder import Finder
from vision.reading.verdicts import Verdict, log_odds

CALIBRATION = "calibration.json"


@dataclass(frozen=True)
class Calibration:
    """The default serves a run that has not been calibrated yet."""

    sure: float = 0.95
    """The confidence from which a reading is `sure`."""
    sure_of_d6_number: float = 0.95
    """The same for pips and numerals on a d6, which are less often mistaken."""
    finder_weight: float = 1.3
    classifier_weight: float = 1.0
    bias: float = -2.3

    def weighed(self, verdict: Verdict, score: float) -> Verdict:
        """Both stages say whether it is a die, since only the first saw its surroundings."""
        odds = self.finder_weight * log_odds(score) + self.classifier_weight * verdict.die_odds
        return verdict.with_die_odds(odds + self.bias)

    def sure_from(self, face: str, kind: str) -> float:
        return self.sure_of_d6_number if is_d6_number(face, kind) else self.sure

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


def is_d6_number(face: str, kind: str) -> bool:
    return kind == "d6" and face.isdigit()


@cache
def shipped() -> Weights:
    return Weights.load(models.FOLDER)
