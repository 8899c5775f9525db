"""Muon for the convolutions and AdamW for the rest."""

import math
from typing import Any

import torch
from torch import Tensor, nn

_WARM_UP = 60
_COOLING_SHARE = 0.5
_MOMENTUM = 0.92
_DECAY = 0.1


def rate_at(step: int, steps: int) -> float:
    """A share of the full rate. It is level for half of a run, which until then can be longer."""
    return min((step + 1) / _WARM_UP, 1, 0.02 + (1 - step / steps) / _COOLING_SHARE)


class Optimiser:
    """torch's own Muon insists on bfloat16, which most processors run eight times slower."""

    def __init__(self, network: nn.Module, has_bfloat16: bool = False) -> None:
        self._precision = torch.bfloat16 if has_bfloat16 else torch.float32
        learning = [weight for weight in network.parameters() if weight.requires_grad]
        self._kernels = [w for w in learning if w.ndim == 4 and min(w.shape[:2]) >= 16]
        self._momenta = [torch.zeros_like(kernel) for kernel in self._kernels]
        others = [w for w in learning if not any(w is kernel for kernel in self._kernels)]
        self._adam = torch.optim.AdamW(others, weight_decay=0.01, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
            ahead = kernel.grad.lerp(momentum, _MOMENTUM).flatten(1)
            direction = _orthogonal((ahead / (ahead.norm() + 1e-12)).to(self._precision))
            like_adam = 0.2 * math.sqrt(max(direction.shape))
            kernel.mul_(1 - rate * _DECAY)
            kernel.sub_(direction.reshape(kernel.shape), alpha=rate * like_adam)
            kernel.grad = None
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._adam.zero_grad()

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        for momentum, saved in zip(self._momenta, state["momenta"], strict=True):
            momentum.copy_(saved)
        self._adam.load_state_dict(state["adam"])


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps bring every singular value, none above one, close to one."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    for _ in range(5):
        gram = matrix @ matrix.T
        cubic = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, cubic, matrix, beta=3.4445)
    return matrix
