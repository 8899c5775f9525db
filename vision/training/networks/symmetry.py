"""Ties a network's weights so that what it learns at one angle, it knows at all four quarter turns.

Channels come in fours that hold one filter at each turn. The layers stay plain convolutions: only
their first weights and their gradients are averaged over the turns.
"""

import torch
from torch import Tensor, nn

_COLOURS = 3


def tie(layers: nn.Module) -> None:
    """Call it once the layers are on their device."""
    for weight in layers.parameters():
        with torch.no_grad():
            weight.copy_(_averaged(weight))
        weight.register_hook(_averaged)  # type: ignore[no-untyped-call]


def _averaged(weight: Tensor) -> Tensor:
    total = turned = weight
    for _ in range(3):
        turned = _next_in_four(turned, 0)
        if weight.ndim == 4:
            turned = turned.rot90(1, (2, 3))
            turned = turned if weight.shape[1] == _COLOURS else _next_in_four(turned, 1)
        total = total + turned
    return total / 4


def _next_in_four(weight: Tensor, axis: int) -> Tensor:
    return torch.unflatten(weight, axis, (-1, 4)).roll(1, axis + 1).flatten(axis, axis + 1)
