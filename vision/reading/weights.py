"""A folder of models: both stages, and the threshold that was calibrated for them."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import models
from vision.reading.classifier import Classifier
from vision.reading.finder import Finder

CALIBRATION = "calibration.json"


@dataclass(frozen=True)
class Calibration:
    """The default serves a run that has not been calibrated yet."""

    sure: float = 0.95
    """The confidence from which a reading is `sure`."""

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
