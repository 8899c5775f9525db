"""The small classifier: a YOLO network that reads a whole die.

It is told which way is up, if that is known. Besides the print and the kind, it gives the lean of
the face that it read and a sketch of that face, from which the large classifier's crop is cut. The
sketch also shows the early layers where to look, far sooner than labels alone would.
"""

from collections.abc import Mapping
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import ClassificationModel

from dicekeeper.vision.dice import BLANK
from dicekeeper.vision.reading.classes import KINDS, NOT_A_DIE, PRINTS
from dicekeeper.vision.reading.networks.classifier import DieOutputs
from dicekeeper.vision.training.networks.model import Batch, Model, channels_first
from dicekeeper.vision.training.networks.symmetry import tie
from dicekeeper.vision.training.samples.crops import UNLABELLED, CropSamples

_WIDTHS = [len(PRINTS), len(KINDS), 2]
_SKETCH_LAYER = 4
_HINTED_LAYERS = {"1": (48, 16), "3": (96, 8)}
"""With the channels and the side of their feature maps."""


class _Hint(nn.Module):
    """Draws `up` as four maps that turn with the picture, so that quarter turns stay tied."""

    places: Tensor

    def __init__(self, channels: int, side: int) -> None:
        super().__init__()
        steps = torch.linspace(-1, 1, side)
        places = torch.stack(torch.meshgrid(steps, steps, indexing="xy"))
        self.register_buffer("places", places, persistent=False)
        self.mix = nn.Conv2d(4, channels // 4, 1, bias=False)
        nn.init.normal_(self.mix.weight, std=0.15)

    def forward(self, up: Tensor) -> Tensor:
        known, lean = up[:, :1, None, None], up[:, 1:, None, None]
        along = (lean * self.places).sum(1, keepdim=True)
        top_face = (-(self.places - 0.7 * lean).square().sum(1, keepdim=True) / 0.15).exp()
        everywhere = torch.ones_like(along)
        steepness = lean.square().sum(1, keepdim=True) * everywhere
        maps = torch.cat([everywhere, 2 * along, 3 * top_face, 2 * steepness], 1) * known
        return functional.conv2d(maps, self.mix.weight.repeat_interleave(4, 0))


class Classifier(Model):
    name = "classifier"
    batch = 160
    uses, surface_uses = 4, 50
    inputs: ClassVar = {"pictures": {0: "batch"}, "up": {0: "batch"}}
    outputs: ClassVar = {name: {0: "batch"} for name in DieOutputs._fields}
    samples = CropSamples

    def __init__(self) -> None:
        super().__init__()
        self.yolo = ClassificationModel(self.layout() | {"nc": sum(_WIDTHS)}, verbose=False)
        self.sketch = nn.Sequential(nn.Conv2d(96, 2 * 16, 1), nn.PixelShuffle(4))
        self.hints = nn.ModuleDict({n: _Hint(*shape) for n, shape in _HINTED_LAYERS.items()})

    def forward(self, pictures: Tensor, up: Tensor) -> tuple[Tensor, ...]:
        features = levelled(pictures)
        *body, head = self.yolo.model
        for number, layer in enumerate(body):
            features = layer(features)
            if str(number) in self.hints:
                features = features + self.hints[str(number)](up)
            if number == _SKETCH_LAYER:
                marks = self.sketch(features)
        outputs = head.linear(head.conv(features).mean((2, 3))).float()
        prints, kinds, top = outputs.split(_WIDTHS, dim=1)
        return prints, kinds, marks.float(), top

    def inputs_of(self, batch: Batch) -> tuple[Tensor, ...]:
        return batch["picture"], batch["up"]

    def prepare(self) -> None:
        # The last layer stays free: in an oblique photo, only the picture's up tells the top face.
        *body, head = self.yolo.model
        tie(nn.ModuleList([*body, head.conv]))

    def upgraded(self, state: Mapping[str, Tensor]) -> Mapping[str, Tensor]:
        if "icons.weight" not in state:
            return state
        # Version 0.1 had no hints, no lean and no blank or tens, and had an embedding.
        ours, known = self.state_dict(), PRINTS.index(BLANK)
        for name, value in ours.items():
            if ".linear." in name:
                value.zero_()
                value[:known] = state[name][:known]
                value[len(PRINTS) : -2] = state[name][known : known + len(KINDS)]
            elif name in state:
                value.copy_(state[name])
        return ours

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        prints, kinds, marks, top = self(*self.inputs_of(batch))
        # A close look is only print on a flat ground. Calling that a die would make dice of text.
        unasked = torch.zeros_like(prints, dtype=torch.bool)
        unasked[:, PRINTS.index(NOT_A_DIE)] = batch["zoom"] > 1
        prints = torch.where(unasked, prints.detach().amin(1, keepdim=True), prints)
        any_print = prints.log_softmax(1)[:, 1:].logsumexp(1)
        is_rendered, true_top = batch["top"][:, 0], batch["top"][:, 1:]
        face, ink = (
            functional.binary_cross_entropy_with_logits(
                marks, channels_first(batch["marks"]) / 255, reduction="none"
            )
            .mean((2, 3))
            .T
        )
        lean = functional.smooth_l1_loss(top, true_top, beta=0.03, reduction="none").sum(1)
        return {
            "print": log_loss(prints, batch["print"]),
            "die": -(any_print * (batch["print"] == UNLABELLED)).mean(),
            "kind": 0.4 * log_loss(kinds, batch["kind"]),
            "marks": ((4 * face + 4 * ink) * is_rendered).mean(),
            "top": 3 * (lean * is_rendered).mean(),
        }


def levelled(pictures: Tensor) -> Tensor:
    """Each crop sets its own brightness and contrast, so dim light changes little."""
    crops = channels_first(pictures)
    crops = crops - crops.mean((1, 2, 3), keepdim=True)
    return crops / (crops.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)


def log_loss(scores: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy, averaged over the whole batch however few of it have a label."""
    return functional.cross_entropy(
        scores.float(), truth, ignore_index=UNLABELLED, label_smoothing=0.002, reduction="none"
    ).mean()
