"""The two classifiers: a small one for a whole die, and a large one for its top face alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.reading.classes import PRINTS
from dicekeeper.vision.reading.networks.runtime import Floats, Network

_BATCH = 16
"""Larger batches are no faster, and their memory is never given back."""


class DieOutputs(NamedTuple):
    """One row for each crop."""

    prints: Floats
    """Scores in the order of `classes.PRINTS`."""
    kinds: Floats
    marks: Floats
    """Two small maps, from 0 to 1: the top face, and the ink on it."""
    top: Floats
    """The lean of the face that was read."""


class FaceOutputs(NamedTuple):
    """One row for each crop."""

    prints: Floats
    embedding: Floats
    """Of unit length. The same artwork gives much the same one, in any colour and at any angle."""
    details: Floats
    """Of unit length. What the embedding is made from, and better at telling look-alikes apart."""
    mirrored: Floats
    """The log odds that it is a numeral, seen in a mirror."""


class DieClassifier:
    def __init__(self, file: Path) -> None:
        self._network = Network(file)

    def __call__(self, crops: Sequence[Image], hints: Sequence[Floats]) -> DieOutputs:
        """Each hint is from `crops.up_hint`."""
        if "up" in self._network.input_names:
            looks = DieOutputs(*_in_batches(self._network, crops, up=hints))
        else:
            # From a run of version 0.1, which knows fewer prints and no lean.
            prints, kinds, _, _, marks = _in_batches(self._network, crops)
            prints = np.pad(prints, [(0, 0), (0, len(PRINTS) - prints.shape[1])], "minimum")
            looks = DieOutputs(prints, kinds, marks, np.stack(hints)[:, 1:])
        return looks._replace(marks=(1 + np.tanh(looks.marks / 2)) / 2)


class FaceClassifier:
    def __init__(self, file: Path) -> None:
        self._network = Network(file)

    def __call__(self, crops: Sequence[Image]) -> FaceOutputs:
        return FaceOutputs(*_in_batches(self._network, crops))


def _in_batches(network: Network, crops: Sequence[Image], **more: Sequence[Floats]) -> list[Floats]:
    parts = (slice(start, start + _BATCH) for start in range(0, len(crops), _BATCH))
    batches = [
        network(np.stack(crops[part]), **{name: np.stack(more[name][part]) for name in more})
        for part in parts
    ]
    return [np.concatenate(output) for output in zip(*batches, strict=True)]
