"""Muon for the convolutions and AdamW for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

_RATE = 3e-3
_WARM_UP = 60
_COOLING_SHARE = 0.45


def rate_at(step: int, steps: int) -> float:
    """Level for most of a run, so that a run can be made longer until its cooling starts."""
    return _RATE * min((step + 1) / _WARM_UP, 1, 0.02 + (1 - step / steps) / _COOLING_SHARE)


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        learning = [weight for weight in network.parameters() if weight.requires_grad]
        self._kernels = [w for w in learning if w.ndim == 4 and min(w.shape[:2]) >= 16]
        # Muon takes matrices. These share their memory with the kernels.
        self._matrices = [_as_matrix(kernel.detach()) for kernel in self._kernels]
        others = [w for w in learning if not any(w is kernel for kernel in self._kernels)]
        self._parts = [
            torch.optim.Muon(self._matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0.01, betas=(0.9, 0.99), fused=True),
        ]

    def step(self, rate: float) -> None:
        for kernel, matrix in zip(self._kernels, self._matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad, kernel.grad = _as_matrix(kernel.grad), None
        for part in self._parts:
            part.param_groups[0]["lr"] = rate
            part.step()
            part.zero_grad()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for part, saved in zip(self._parts, state, strict=True):
            part.load_state_dict(saved)


def _as_matrix(kernel: Tensor) -> Tensor:
    """The kernel must be stored channels last."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
