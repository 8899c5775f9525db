"""The first stage: a slim YOLO that finds whole dice."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor
from ultralytics.nn.modules import DFL
from ultralytics.nn.tasks import DetectionModel
from ultralytics.utils.loss import v8DetectionLoss

from vision.dice import Image
from vision.training.networks.stage import Stage, channels_first
from vision.training.photos import Photo
from vision.training.render.props import Props
from vision.training.scene_samples import SCENE, SceneSamples


class _Edges(DFL):  # type: ignore[misc]  # ultralytics is untyped
    """The same mean over bins. onnxruntime's softmax would take a third of the detector's time."""

    def forward(self, x: Tensor) -> Tensor:
        weights = x.reshape(x.shape[0], 4, self.c1, -1).clamp(-40, 40).exp()
        edges: Tensor = (weights * self.conv.weight.view(-1, 1)).sum(2) / weights.sum(2)
        return edges


class Detector(Stage):
    name = "detector"
    batch = 28
    uses, surface_uses = 30, 6
    outputs: ClassVar = {"boxes": {0: "batch", 2: "anchors"}}
    input_axes: ClassVar = {0: "batch", 1: "height", 2: "width"}
    example_size = (160, 224)

    def __init__(self) -> None:
        super().__init__()
        self.yolo = DetectionModel(self.layout(), verbose=False)
        self.yolo.args = SimpleNamespace(box=5.0, cls=1.5, dfl=1.0)
        head = self.yolo.model[-1]
        head.dfl = _Edges(head.reg_max)
        head.export, head.dynamic, head.format = True, True, "onnx"

    def forward(self, pictures: Tensor) -> Tensor:
        boxes: Tensor = self.yolo(channels_first(pictures) / 128 - 1)
        return boxes

    def feed(self, props: Props, photos: Sequence[Photo]) -> None:
        self._samples = SceneSamples(props, photos)
        self._loss = v8DetectionLoss(self.yolo)

    def picture(self) -> Image:
        return self._samples.draw().picture

    def losses(self) -> dict[str, Tensor]:
        samples = [self._samples.draw() for _ in range(self.batch)]
        boxes = np.reshape([box for sample in samples for box in sample.boxes], (-1, 2, 2)) / SCENE
        owners = [number for number, sample in enumerate(samples) for _ in sample.boxes]
        truth = {
            "batch_idx": self.tensor(owners, torch.float32),
            "cls": self.tensor(np.zeros(len(owners)), torch.float32),
            "bboxes": self.tensor(np.c_[boxes.mean(1), boxes[:, 1] - boxes[:, 0]], torch.float32),
        }
        found = self.yolo(channels_first(self.stacked([s.picture for s in samples])) / 128 - 1)
        with torch.autocast(truth["cls"].device.type, enabled=False):
            found |= {name: found[name].float() for name in ("boxes", "scores")}
            box, score, edges = self._loss(found, truth)[0] / self.batch
        return {"box": box, "score": score, "edges": edges}
