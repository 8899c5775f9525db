"""The second stage: what the network makes of each die's crop."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.dice import Image
from vision.reading.network import Floats, Network

_BATCH = 16
"""Larger batches are no faster, and their memory is never given back."""


class Looks(NamedTuple):
    """One row for each crop."""

    prints: Floats
    """Scores in the order of `classes.PRINTS`."""
    kinds: Floats
    embedding: Floats
    """Of unit length. The same artwork gives much the same one, in any colour and at any angle."""
    details: Floats
    """Of unit length. What the embedding is made from, and better at telling look-alikes apart."""
    marks: Floats
    """Two small maps, from 0 to 1: the top face, and the ink on it."""

    @classmethod
    def joined(cls, several: Sequence[Sequence[Floats]]) -> "Looks":
        return cls(*map(np.concatenate, zip(*several, strict=True)))

    def rows(self, which: slice | list[int]) -> "Looks":
        return Looks(*(part[which] for part in self))


class Classifier:
    def __init__(self, file: Path) -> None:
        self._network = Network(file)

    def __call__(self, crops: Sequence[Image]) -> Looks:
        starts = range(0, len(crops), _BATCH)
        batches = [self._network(np.stack(crops[start : start + _BATCH])) for start in starts]
        looks = Looks.joined(batches)
        return looks._replace(marks=(1 + np.tanh(looks.marks / 2)) / 2)
