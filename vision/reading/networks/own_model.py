"""`--model`: an ultralytics detector that the user trained, whose classes are faces."""

import ast
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import cv2
import numpy as np

from dicekeeper.vision.dice import UNKNOWN, Box, Image
from dicekeeper.vision.reading.classes import NOT_A_DIE
from dicekeeper.vision.reading.networks.detector import boxed, unrepeated
from dicekeeper.vision.reading.networks.runtime import BadModel, Floats, Network

_LEAST_SCORE = 0.25


class Seen(NamedTuple):
    box: Box
    scores: dict[str, float]


class OwnModel:
    SURE = 0.8
    """Nobody has calibrated this model, so its own score has to do."""

    def __init__(self, file: Path) -> None:
        self._network = _converted(file) if file.suffix.lower() == ".pt" else Network(file)
        names = self._literal("names")
        if self._network.metadata.get("task") != "detect" or not isinstance(names, dict):
            raise BadModel(
                f"{file} is not an ultralytics detector. "
                "Export yours with: yolo export model=best.pt format=onnx"
            )
        self._faces = [str(names[number]).strip().lower() for number in sorted(names)]
        shape = self._network.input.shape
        self._batch = shape[0] if isinstance(shape[0], int) else 1
        fixed = all(isinstance(length, int) for length in shape[2:])
        size = shape[2:] if fixed else self._literal("imgsz") or (640, 640)
        self._height, self._width = int(size[0]), int(size[1])

    def __call__(self, image: Image) -> list[Seen]:
        height, width = image.shape[:2]
        scale = min(self._height / height, self._width / width)
        batch, corner = self._letterboxed(image, scale)
        boxes, scores = self._decoded(self._network(batch)[0][0].astype(np.float32))
        likely = scores.max(1) > _LEAST_SCORE
        boxes, scores = boxes[likely] - (*corner, 0, 0), scores[likely]
        return [
            Seen(
                boxed(boxes[row], (1 / scale, 1 / scale), width, height),
                dict(zip(self._faces, scores[row].tolist(), strict=True)),
            )
            for row in unrepeated(boxes, scores.max(1))
        ]

    @staticmethod
    def chances_at(box: Box, everything: Sequence[Seen]) -> dict[str, float]:
        """What its scores leave over is put down to an unknown face."""
        nearest = max(everything, key=lambda seen: seen.box.overlap(box), default=None)
        if nearest is None or nearest.box.overlap(box) < 0.3:
            return {NOT_A_DIE: 1.0, UNKNOWN: 1e-9}
        total = max(1, sum(nearest.scores.values()))
        chances = {face: score / total for face, score in nearest.scores.items()}
        left_over = min(1 - sum(chances.values()), 0.99 * max(chances.values()))
        return {UNKNOWN: left_over, **chances, NOT_A_DIE: 1e-9}

    def _letterboxed(self, image: Image, scale: float) -> tuple[Floats, tuple[int, int]]:
        width, height = (max(1, round(length * scale)) for length in image.shape[1::-1])
        left, top = (self._width - width) // 2, (self._height - height) // 2
        canvas = np.full((self._height, self._width, 3), 114, np.uint8)
        canvas[top : top + height, left : left + width] = cv2.resize(image, (width, height))
        batch = cv2.dnn.blobFromImages([canvas] * self._batch, 1 / 255, swapRB=True)
        is_half = "float16" in self._network.input.type
        return batch.astype(np.float16 if is_half else np.float32), (left, top)

    def _decoded(self, output: Floats) -> tuple[Floats, Floats]:
        """Centred boxes and a score for each face, out of either layout that ultralytics writes."""
        if len(output) == 4 + len(self._faces) and output.shape[1] != 6:
            return output[:4].T, output[4:].T
        first, second = output[:, :2], output[:, 2:4]
        scores = np.eye(len(self._faces))[output[:, 5].astype(int)] * output[:, 4:5]
        return np.hstack([(first + second) / 2, second - first]), scores

    def _literal(self, key: str) -> Any:
        try:
            return ast.literal_eval(self._network.metadata.get(key, "None"))
        except (ValueError, SyntaxError):
            return None


def _converted(checkpoint: Path) -> Network:
    try:
        from dicekeeper.vision.training.networks.conversion import as_onnx
    except ImportError as error:
        raise BadModel(
            f"{checkpoint} needs torch. Install Dicekeeper's train extra, or export it to ONNX."
        ) from error
    with TemporaryDirectory() as folder:
        return Network(as_onnx(checkpoint, Path(folder)))
