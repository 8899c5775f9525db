"""The large classifier: a deeper YOLO network that reads a top face, seen from straight above.

It spends nothing on finding the face or on the die's shape, so it gains far more from a short run
than a larger copy of the small one would. Its embedding tells thousands of icons apart, which is
what learning at the table stands on.
"""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import ClassificationModel

from dicekeeper.vision.dice import UNKNOWN
from dicekeeper.vision.reading.classes import PRINTS
from dicekeeper.vision.reading.networks.classifier import FaceOutputs
from dicekeeper.vision.training.networks.classifier import Classifier, levelled, log_loss
from dicekeeper.vision.training.networks.model import Batch, Model
from dicekeeper.vision.training.networks.symmetry import tie
from dicekeeper.vision.training.samples.crops import UNLABELLED
from dicekeeper.vision.training.samples.faces import SHARES, FaceSamples

_EMBEDDING = 128
_WIDTHS = [len(PRINTS), _EMBEDDING, 1]
_MOST_ICONS = 16_384
_NEW_BLOCK = 0.05
"""How much a block that the small classifier lacks adds at first."""


class FaceClassifier(Model):
    name = "face-classifier"
    batch = 224
    uses, surface_uses = 2.5, 150
    shares = SHARES
    inputs: ClassVar = {"pictures": {0: "batch"}}
    outputs: ClassVar = {name: {0: "batch"} for name in FaceOutputs._fields}
    grows_from = Classifier
    samples = FaceSamples

    def __init__(self) -> None:
        super().__init__()
        self.yolo = ClassificationModel(self.layout() | {"nc": sum(_WIDTHS)}, verbose=False)
        self.icons = nn.Parameter(0.05 * torch.randn(_MOST_ICONS, _EMBEDDING))

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        *body, head = self.yolo.model
        pooled = head.conv(nn.Sequential(*body)(levelled(pictures))).mean((2, 3))
        # Channels come in fours, one for each quarter turn.
        details = pooled.detach().reshape(-1, head.linear.in_features // 4, 4).mean(2).sqrt()
        prints, embedding, mirrored = head.linear(pooled).float().split(_WIDTHS, dim=1)
        return (
            prints,
            functional.normalize(embedding),
            functional.normalize(details),
            mirrored[:, 0],
        )

    def prepare(self) -> None:
        *body, head = self.yolo.model
        tie(nn.ModuleList([*body, head.conv]))

    @torch.no_grad()
    def grow(self, smaller: Model) -> None:
        assert isinstance(smaller, Classifier)
        (*body, head), (*its_body, its_head) = self.yolo.model, smaller.yolo.model
        for layer, its_layer in zip([*body, head.conv], [*its_body, its_head.conv], strict=True):
            blocks, its_blocks = _blocks(layer), _blocks(its_layer)
            for block, its_block in zip(blocks, its_blocks, strict=False):
                block.load_state_dict(its_block.state_dict())
            for block in blocks[len(its_blocks) :]:
                block.get_parameter("cv2.bn.weight").fill_(_NEW_BLOCK)
        for ours, its in zip(head.linear.parameters(), its_head.linear.parameters(), strict=True):
            ours[: len(PRINTS)] = its[: len(PRINTS)]

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        prints, embedding, _, mirrored = self(batch["picture"])
        truth, is_numeral = batch["print"], batch["mirrored"] != UNLABELLED
        # The built-in prints take the last places, so that the embedding tells them apart too.
        identity = torch.where(truth > PRINTS.index(UNKNOWN), _MOST_ICONS - truth, batch["icon"])
        known = identity != UNLABELLED
        similarity = 24 * embedding[known] @ functional.normalize(self.icons).T
        flipped = functional.binary_cross_entropy_with_logits(
            mirrored, (batch["mirrored"] == 1).float(), reduction="none"
        )
        return {
            "print": log_loss(prints, truth),
            "icon": 0.35 * log_loss(similarity, identity[known]),
            "mirrored": (flipped * is_numeral).mean(),
        }


def _blocks(layer: nn.Module) -> list[nn.Module]:
    return list(layer) if isinstance(layer, nn.Sequential) else [layer]
