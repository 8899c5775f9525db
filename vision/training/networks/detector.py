"""The detector: a slim YOLO that finds whole dice."""

from types import SimpleNamespace
from typing import Any, ClassVar

import torch
from torch import Tensor
from ultralytics.nn.modules import DFL
from ultralytics.nn.tasks import DetectionModel
from ultralytics.utils.loss import v8DetectionLoss

from dicekeeper.vision.training.networks.model import Batch, Model, channels_first
from dicekeeper.vision.training.samples.scenes import SCENE, SceneSamples


class _Edges(DFL):  # type: ignore[misc]  # ultralytics is untyped
    """The same mean over bins. onnxruntime's softmax would take a third of the detector's time."""

    def forward(self, x: Tensor) -> Tensor:
        weights = x.reshape(x.shape[0], 4, self.c1, -1).clamp(-40, 40).exp()
        edges: Tensor = (weights * self.conv.weight.view(-1, 1)).sum(2) / weights.sum(2)
        return edges


class Detector(Model):
    name = "detector"
    batch = 28
    uses, surface_uses = 30, 6
    outputs: ClassVar = {"boxes": {0: "batch", 2: "anchors"}}
    inputs: ClassVar = {"pictures": {0: "batch", 1: "height", 2: "width"}}
    samples = SceneSamples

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

    def prepare(self) -> None:
        self._loss = v8DetectionLoss(self.yolo)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        owners, places = (batch["boxes"][..., 2] > 0).nonzero().T
        corners = batch["boxes"][owners, places].view(-1, 2, 2) / SCENE
        truth = {
            "batch_idx": owners.float(),
            "cls": torch.zeros_like(owners).float(),
            "bboxes": torch.cat([corners.mean(1), corners[:, 1] - corners[:, 0]], 1),
        }
        found = self.yolo(channels_first(batch["picture"]) / 128 - 1)
        with torch.autocast(truth["cls"].device.type, enabled=False):
            found |= {name: found[name].float() for name in ("boxes", "scores")}
            box, score, edges = self._loss(found, truth)[0] / self.batch
        return {"box": box, "score": score, "edges": edges}


class LargeDetector(Detector):
    """Twice as wide, with each residual block doubled. It takes a GPU to train."""

    name = "large-detector"

    @classmethod
    def layout(cls) -> dict[str, Any]:
        layout = Detector.layout()
        for layer in layout["backbone"] + layout["head"]:
            if layer[2] in ("Conv", "Bottleneck"):
                layer[3][0] *= 2
                layer[1] = 2 if layer[2] == "Bottleneck" else 1
        return layout
