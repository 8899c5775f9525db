"""Batches of fresh samples, drawn in the training process or in others beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from vision.training.art.library import Library
from vision.training.networks.stage import Batch, Stage
from vision.training.photos import Photo
from vision.training.render.props import Props
from vision.training.scenery import Scenery

_MOST_WORKERS = 1000


@dataclass(frozen=True)
class Sources:
    library: Library
    photos: Sequence[Photo]
    scenery: Scenery


class _Samples(IterableDataset[dict[str, Any]]):
    def __init__(self, stage: type[Stage], sources: Sources, seed: int) -> None:
        self._stage, self._sources, self._seed = stage, sources, seed

    def __iter__(self) -> Iterator[dict[str, Any]]:
        # An OpenGL context cannot be handed to another process, so each makes its own here.
        stage, worker = self._stage, get_worker_info()
        cv2.setNumThreads(0)
        props = Props(
            self._sources.library,
            seed=self._seed * _MOST_WORKERS + (worker.id if worker else 0),
            scenery=self._sources.scenery,
            inventive=True,
            uses=stage.uses,
            surface_uses=stage.surface_uses,
            shares=stage.shares,
        )
        samples = stage.samples(props, self._sources.photos)
        while True:
            yield samples.draw()._asdict()


def batches(stage: type[Stage], sources: Sources, seed: int, workers: int) -> Iterator[Batch]:
    return iter(DataLoader(_Samples(stage, sources, seed), stage.batch, num_workers=workers))
