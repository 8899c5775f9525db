"""Trains one model, saving often enough that a stopped run loses a minute at most."""

import copy
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from dicekeeper.system.files import atomic_file
from dicekeeper.vision.training.networks.model import Batch, Model
from dicekeeper.vision.training.plan import Plan
from dicekeeper.vision.training.trainer.optimiser import Optimiser, rate_at

_SAVE_EVERY_SECONDS = 60
_AVERAGED_STEPS = 100


class Training:
    def __init__(self, kind: type[Model], plan: Plan) -> None:
        torch.manual_seed(plan.seed)
        self._plan, self._file = plan, plan.run / f"{kind.name}.pt"
        self._network = kind().to(plan.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        # Before any rendering: this may load triton, whose LLVM crashes if Mesa's came first.
        self._optimiser = Optimiser(self._network, _has_bfloat16(torch.device(plan.device).type))
        saved = load(self._file) if self._file.exists() else None
        is_current = saved and self._network.upgraded(saved["weights"]) is saved["weights"]
        if not is_current and (folder := plan.run if saved else plan.start_from):
            _begin_with(self._network, folder)
        self.average: Model = copy.deepcopy(self._network).eval()
        """The running mean of recent weights, which reads better than the latest ones."""
        if saved and is_current:
            self._network.load_state_dict(saved["weights"])
            self.average.load_state_dict(saved["average"])
            self._optimiser.restore(saved["optimiser"])
        self.step = saved["step"] if saved else 0

    def run(self, batches: Iterator[Batch], bar_line: int = 0) -> None:
        network, plan = self._network, self._plan
        steps = plan.steps[network.name]
        network.train().prepare()
        started = saved_at = time.monotonic()
        recent: dict[str, float] = {}
        with tqdm(desc=network.name, total=steps, initial=self.step, position=bar_line) as bar:
            while self.step < steps and time.monotonic() - started < 60 * plan.minutes:
                for name, loss in self._learn(
                    next(batches), plan.rate * rate_at(self.step, steps)
                ).items():
                    recent[name] = 0.97 * recent.get(name, loss) + 0.03 * loss
                bar.set_postfix(recent, refresh=False)
                bar.update()
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
        self._save()

    def _learn(self, batch: Batch, rate: float) -> dict[str, float]:
        batch = {name: column.to(self._plan.device) for name, column in batch.items()}
        device = torch.device(self._plan.device).type
        with torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device)):
            losses = self._network.losses(batch)
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        self._optimiser.step(rate)
        self.step += 1
        share = max(1 / _AVERAGED_STEPS, 5 / (self.step + 4))
        latest = self._network.state_dict()
        for name, mean in self.average.state_dict().items():
            if mean.is_floating_point():
                mean.lerp_(latest[name], share)
        return {name: loss.item() for name, loss in losses.items()}

    def _save(self) -> None:
        state = {
            "step": self.step,
            "weights": self._network.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self._optimiser.state(),
        }
        with atomic_file(self._file) as file:
            torch.save(state, file)


def load(file: Path) -> dict[str, Any]:
    """Takes tensors and numbers only, so a checkpoint cannot run code."""
    return dict(torch.load(file, map_location="cpu", weights_only=True))


def _begin_with(network: Model, folder: Path) -> None:
    """A network with no checkpoint there grows from a smaller one, or else starts from nothing."""
    if (file := folder / f"{network.name}.pt").exists():
        network.load_state_dict(network.upgraded(load(file)["average"]))
    elif network.grows_from:
        _begin_with(smaller := network.grows_from(), folder)
        network.grow(smaller)


def _has_bfloat16(device: str) -> bool:
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
