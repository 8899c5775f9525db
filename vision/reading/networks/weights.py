"""A folder of models, and the figures that were calibrated for them."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from dicekeeper import models
from dicekeeper.vision.dice import UNKNOWN
from dicekeeper.vision.reading.estimates import FACES, Estimate, log_odds
from dicekeeper.vision.reading.networks.classifier import DieClassifier, FaceClassifier
from dicekeeper.vision.reading.networks.detector import Detector
from dicekeeper.vision.reading.networks.runtime import BadModel

CALIBRATION = "calibration.json"


class Calibration(BaseModel, frozen=True):
    """The default serves a run that has not been calibrated yet."""

    sure: float = 0.95
    """The confidence from which a reading is `sure`."""
    sure_of_d6_number: float = 0.95
    """The same for pips and numerals on a d6, which are less often mistaken."""
    sure_of_taught: float = 0.95
    """The same for a face that only examples can name."""

    detector_weight: float = Field(
        default=1.3, validation_alias=AliasChoices("detector_weight", "finder_weight")
    )
    classifier_weight: float = 1.0
    bias: float = -2.3
    """These three give the odds that a detection is a die."""

    die_weight: float = 0.5
    face_weight: float = 0.7
    unknown_bias: float = 0.0
    """These three join the two classifiers' scores of each print."""

    similarity: tuple[float, float, float, float] = (-1.0, -2.6, 2.0, -5.0)
    """Weighs the evidence that a die shows a taught print at all."""
    choice: tuple[float, float] = (-1.0, -4.0)
    """Weighs the evidence for which taught print it shows."""

    def weighed(self, estimate: Estimate, score: float) -> Estimate:
        """Both stages say whether it is a die, since only the first saw its surroundings."""
        odds = self.detector_weight * log_odds(score) + self.classifier_weight * estimate.die_odds
        return estimate.with_die_odds(odds + self.bias)

    def sure_from(self, face: str, kind: str) -> float:
        if face not in FACES:
            return self.sure_of_taught
        return self.sure_of_d6_number if is_d6_number(face, kind) else self.sure

    def is_sure(self, estimate: Estimate) -> bool:
        face, chance = estimate.guesses[0]
        return face != UNKNOWN and chance >= self.sure_from(face, estimate.kind)

    def save(self, folder: Path) -> None:
        (folder / CALIBRATION).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")


@dataclass(frozen=True)
class Weights:
    folder: Path
    detector: Detector
    classifier: DieClassifier
    face_classifier: FaceClassifier
    calibration: Calibration

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        """A run that trained no face classifier uses the shipped one."""
        faces = folder / "face-classifier.onnx"
        return cls(
            folder,
            Detector(folder / "detector.onnx"),
            DieClassifier(folder / "classifier.onnx"),
            FaceClassifier(faces if faces.exists() else models.FOLDER / faces.name),
            _calibration(folder / CALIBRATION),
        )

    @cached_property
    def strongest_detector(self) -> Detector:
        large = self.folder / "large-detector.onnx"
        return Detector(large) if large.exists() else self.detector


def _calibration(file: Path) -> Calibration:
    try:
        return (
            Calibration.model_validate_json(file.read_bytes()) if file.exists() else Calibration()
        )
    except ValidationError as error:
        raise BadModel(f"{file} is damaged: {error.errors()[0]['msg']}.") from error


def is_d6_number(face: str, kind: str) -> bool:
    return kind == "d6" and face.isdigit()


@cache
def shipped() -> Weights:
    return Weights.load(models.FOLDER)
