"""What the training loop needs from each network."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

from torch import Tensor, nn
from ultralytics.utils import YAML

from dicekeeper.vision.training.photos import Photo
from dicekeeper.vision.training.render.assets import SHARES, Assets

Batch = Mapping[str, Tensor]
"""Each field of the samples, stacked."""


class Samples(Protocol):
    def __init__(self, assets: Assets, photos: Sequence[Photo]) -> None: ...

    def draw(self) -> Any:
        """A named tuple of arrays and numbers."""


class Model(nn.Module, ABC):
    """Called with pictures (batch, height, width, blue-green-red bytes), as its export is."""

    name: ClassVar[str]
    batch: ClassVar[int]
    uses: ClassVar[float]
    """How often each rendered die is seen."""
    surface_uses: ClassVar[float]
    shares: ClassVar[Mapping[str, float]] = SHARES
    samples: ClassVar[type[Samples]]
    inputs: ClassVar[dict[str, dict[int, str]]]
    """Each input's name, with its axes that vary."""
    outputs: ClassVar[dict[str, dict[int, str]]]
    grows_from: ClassVar[type["Model"] | None] = None
    """A smaller network whose weights it can begin with."""

    @abstractmethod
    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Their sum is minimised."""

    def inputs_of(self, batch: Batch) -> tuple[Tensor, ...]:
        return (batch["picture"],)

    def prepare(self) -> None:
        """Called once the network is on its device, before it learns."""

    def grow(self, smaller: "Model") -> None:
        """Takes what it can from a network of the type `grows_from`."""

    def upgraded(self, state: Mapping[str, Tensor]) -> Mapping[str, Tensor]:
        """A checkpoint's weights in today's layout. The very same, if that is how they are."""
        return state

    @classmethod
    def layout(cls) -> dict[str, Any]:
        return dict(YAML.load(Path(__file__).with_name(f"{cls.name}.yaml")))


def channels_first(pictures: Tensor) -> Tensor:
    return pictures.permute(0, 3, 1, 2).float()
