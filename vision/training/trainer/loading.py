"""Batches of fresh samples, drawn in the training process or in others beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.networks.model import Batch, Model
from dicekeeper.vision.training.photos import Photo
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.scenery import Scenery

_MOST_WORKERS = 1000


@dataclass(frozen=True)
class Sources:
    library: Library
    photos: Sequence[Photo]
    scenery: Scenery


class _Samples(IterableDataset[dict[str, Any]]):
    def __init__(self, model: type[Model], sources: Sources, seed: int) -> None:
        self._model, self._sources, self._seed = model, sources, seed

    def __iter__(self) -> Iterator[dict[str, Any]]:
        # An OpenGL context cannot be handed to another process, so each makes its own here.
        model, worker = self._model, get_worker_info()
        cv2.setNumThreads(0)
        assets = Assets(
            self._sources.library,
            seed=self._seed * _MOST_WORKERS + (worker.id if worker else 0),
            scenery=self._sources.scenery,
            inventive=True,
            uses=model.uses,
            surface_uses=model.surface_uses,
            shares=model.shares,
        )
        samples = model.samples(assets, self._sources.photos)
        while True:
            yield samples.draw()._asdict()


def batches(model: type[Model], sources: Sources, seed: int, workers: int) -> Iterator[Batch]:
    return iter(DataLoader(_Samples(model, sources, seed), model.batch, num_workers=workers))
