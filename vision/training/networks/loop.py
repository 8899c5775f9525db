"""Trains one stage, saving often enough that a stopped run loses a minute at most."""

import copy
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from vision.dice import Image
from vision.training.art.library import Library
from vision.training.networks.optimiser import Optimiser, rate_at
from vision.training.networks.stage import Stage
from vision.training.photos import Photo
from vision.training.plan import Plan
from vision.training.render.props import Props
from vision.training.scenery import Scenery

_SAVE_EVERY_SECONDS = 60
_AVERAGED_STEPS = 100


class Training:
    def __init__(self, kind: type[Stage], plan: Plan) -> None:
        torch.manual_seed(plan.seed)
        self._plan, self._file = plan, plan.run / f"{kind.name}.pt"
        self._network = kind().to(plan.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        # Before any rendering: this may load triton, whose LLVM crashes if Mesa's came first.
        self._optimiser = Optimiser(self._network, _has_bfloat16(torch.device(plan.device).type))
        self.step = 0
        if plan.start_from and not self._file.exists():
            self._network.load_state_dict(load(plan.start_from / self._file.name)["average"])
        self.average: Stage = copy.deepcopy(self._network).eval()
        """The running mean of recent weights, which reads better than the latest ones."""
        if self._file.exists():
            saved = load(self._file)
            self._network.load_state_dict(saved["weights"])
            self.average.load_state_dict(saved["average"])
            self._optimiser.restore(saved["optimiser"])
            self.step = saved["step"]

    def run(self, library: Library, photos: Sequence[Photo], bar_line: int = 0) -> None:
        network, plan = self._network, self._plan
        steps = plan.steps[network.name]
        props = Props(
            library,
            seed=plan.seed * 10_000_000 + self.step,
            scenery=Scenery.gather(plan.scenery, photos),
            inventive=True,
            uses=network.uses,
            surface_uses=network.surface_uses,
        )
        network.train().feed(props, photos)
        started = saved_at = time.monotonic()
        recent: dict[str, float] = {}
        with tqdm(desc=network.name, total=steps, initial=self.step, position=bar_line) as bar:
            while self.step < steps and time.monotonic() - started < 60 * plan.minutes:
                for name, loss in self._learn(rate_at(self.step, steps)).items():
                    recent[name] = 0.97 * recent.get(name, loss) + 0.03 * loss
                bar.set_postfix(recent, refresh=False)
                bar.update()
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
        self._save()

    def batches(self) -> Iterator[Image]:
        """After a run: a few more batches of its pictures, in small parts."""
        part = self._network.batch // 10
        for _ in range(40):
            yield np.stack([self._network.picture() for _ in range(part)])

    def _learn(self, rate: float) -> dict[str, float]:
        device = torch.device(self._plan.device).type
        with torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device)):
            losses = self._network.losses()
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
        partial = self._file.with_suffix(".partial")
        partial.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state, partial)
        partial.replace(self._file)


def load(file: Path) -> dict[str, Any]:
    """Takes tensors and numbers only, so a checkpoint cannot run code."""
    return dict(torch.load(file, map_location="cpu", weights_only=True))


def _has_bfloat16(device: str) -> bool:
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
