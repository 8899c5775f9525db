"""The second stage: a YOLO classifier that reads one die.

Besides the print and the kind it learns two things. An embedding tells thousands of icons apart,
which is what teaching stands on. A sketch of the top face and its ink shows the early layers
where to look, far sooner than labels alone would.
"""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import ClassificationModel

from vision.dice import UNKNOWN, Image
from vision.reading.classes import KINDS, NOT_A_DIE, PRINTS
from vision.reading.classifier import Looks
from vision.reading.crops import CROP
from vision.training.crop_samples import MARKS, CropSample, CropSamples
from vision.training.networks.stage import Stage, channels_first
from vision.training.networks.symmetry import tie
from vision.training.photos import Photo
from vision.training.render.props import Props

EMBEDDING = 128
_POOLED = 1280
_MOST_ICONS = 4096
_SKETCH_LAYER = 4
_UNLABELLED = -100


class Classifier(Stage):
    name = "classifier"
    batch = 160
    uses, surface_uses = 4, 50
    outputs: ClassVar = {name: {0: "batch"} for name in Looks._fields}
    input_axes: ClassVar = {0: "batch"}
    example_size = (CROP, CROP)

    def __init__(self) -> None:
        super().__init__()
        self._widths = [len(PRINTS), len(KINDS), EMBEDDING]
        self.yolo = ClassificationModel(self.layout() | {"nc": sum(self._widths)}, verbose=False)
        self.sketch = nn.Sequential(nn.Conv2d(96, 2 * 16, 1), nn.PixelShuffle(4))
        self.icons = nn.Embedding(_MOST_ICONS, EMBEDDING)
        nn.init.normal_(self.icons.weight, std=0.05)

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        # Each crop sets its own brightness and contrast, so dim light changes little.
        crops = channels_first(pictures)
        crops = crops - crops.mean((1, 2, 3), keepdim=True)
        features = crops / (crops.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)
        *body, head = self.yolo.model
        for number, layer in enumerate(body):
            features = layer(features)
            if number == _SKETCH_LAYER:
                marks = self.sketch(features)
        pooled = head.conv(features).mean((2, 3))
        # Channels come in fours, one for each quarter turn.
        details = functional.normalize(pooled.detach().reshape(-1, _POOLED // 4, 4).mean(2).sqrt())
        outputs = head.linear(pooled).float()
        prints, kinds, embedding = outputs.split(self._widths, dim=1)
        return prints, kinds, functional.normalize(embedding), details, marks.float()

    def feed(self, props: Props, photos: Sequence[Photo]) -> None:
        self._samples = CropSamples(props, photos)
        # The last layer stays free: in an oblique photo, only the picture's up tells the top face.
        *body, head = self.yolo.model
        tie(nn.ModuleList([*body, head.conv]))

    def picture(self) -> Image:
        return self._samples.draw().picture

    def losses(self) -> dict[str, Tensor]:
        samples = [self._samples.draw() for _ in range(self.batch)]
        prints, kinds, embedding, _, marks = self(self.stacked([s.picture for s in samples]))
        true_prints = [PRINTS.index(s.print) if s.print else None for s in samples]
        true_kinds = [KINDS.index(s.kind) if s.kind else None for s in samples]
        # A close look is only print on a flat ground. Calling that a die would make dice of text.
        unasked = np.zeros(prints.shape, bool)
        unasked[:, PRINTS.index(NOT_A_DIE)] = [sample.zoom > 1 for sample in samples]
        prints = torch.where(self.tensor(unasked), prints.detach().amin(1, keepdim=True), prints)
        likeness = 20 * embedding @ functional.normalize(self.icons.weight).T
        return {
            "print": self._surprise(prints, true_prints),
            "die": self._surprise_at_dice(prints, [s.print is None for s in samples]),
            "kind": 0.4 * self._surprise(kinds, true_kinds),
            "icon": 0.8 * self._surprise(likeness.float(), [_identity(s) for s in samples]),
            "marks": self._sketch_loss(marks, samples),
        }

    def _surprise(self, scores: Tensor, truth: list[int | None]) -> Tensor:
        labels = self.tensor([_UNLABELLED if label is None else label for label in truth])
        total = functional.cross_entropy(scores, labels, reduction="sum", label_smoothing=0.002)
        return total / len(truth)

    def _surprise_at_dice(self, prints: Tensor, unread: list[bool]) -> Tensor:
        """For dice whose print is not known: any print will do."""
        any_print = prints.log_softmax(1)[:, 1:].logsumexp(1)
        return -any_print[self.tensor(unread)].sum() / len(unread)

    def _sketch_loss(self, marks: Tensor, samples: list[CropSample]) -> Tensor:
        drawn = [number for number, sample in enumerate(samples) if sample.marks is not None]
        masks = np.array([samples[number].marks for number in drawn]).reshape(-1, MARKS, MARKS, 2)
        truth = channels_first(self.tensor(masks)) / 255
        error = functional.binary_cross_entropy_with_logits(marks[drawn], truth, reduction="none")
        return (error.mean((2, 3)) * self.tensor([1, 6])).sum() / len(samples)


def _identity(sample: CropSample) -> int | None:
    """The built-in prints take the last places, so that the embedding tells them apart too."""
    if sample.print is None or sample.print in (NOT_A_DIE, UNKNOWN):
        return sample.icon
    return _MOST_ICONS - PRINTS.index(sample.print)
