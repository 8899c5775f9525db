"""What the training loop needs from either network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from ultralytics.utils import YAML

from vision.dice import Image
from vision.training.photos import Photo
from vision.training.render.props import Props


class Stage(nn.Module, ABC):
    """Called with pictures (batch, height, width, blue-green-red bytes), as its export is."""

    name: ClassVar[str]
    batch: ClassVar[int]
    uses: ClassVar[float]
    """How often each rendered die is seen."""
    surface_uses: ClassVar[float]
    outputs: ClassVar[dict[str, dict[int, str]]]
    """Each output's name, with its axes that vary."""
    input_axes: ClassVar[dict[int, str]]
    example_size: ClassVar[tuple[int, int]]

    @abstractmethod
    def feed(self, props: Props, photos: Sequence[Photo]) -> None:
        """Says where samples come from."""

    @abstractmethod
    def picture(self) -> Image:
        """Of a fresh sample."""

    @abstractmethod
    def losses(self) -> dict[str, Tensor]:
        """Of a fresh batch. Their sum is minimised."""

    @classmethod
    def layout(cls) -> dict[str, Any]:
        return dict(YAML.load(Path(__file__).with_name(f"{cls.name}.yaml")))

    def tensor(self, values: object, dtype: torch.dtype | None = None) -> Tensor:
        device = next(self.parameters()).device
        return torch.as_tensor(np.asarray(values), dtype=dtype, device=device)

    def stacked(self, pictures: Sequence[Image]) -> Tensor:
        return self.tensor(np.stack(pictures))


def channels_first(pictures: Tensor) -> Tensor:
    return pictures.permute(0, 3, 1, 2).float()
