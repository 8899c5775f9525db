"""The second stage: what the network makes of each die's crop."""

import hashlib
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
    marks: Floats
    """Two small maps, from 0 to 1: the top face, and the ink on it."""

    def rows(self, which: slice | list[int]) -> "Looks":
        return Looks(*(part[which] for part in self))


class Classifier:
    def __init__(self, file: Path) -> None:
        self._network = Network(file)
        self.fingerprint = hashlib.sha256(file.read_bytes()).hexdigest()[:16]
        """Whatever was fitted on another fingerprint's looks must be fitted again."""

    def __call__(self, crops: Sequence[Image]) -> Looks:
        starts = range(0, len(crops), _BATCH)
        batches = [self._network(np.stack(crops[start : start + _BATCH])) for start in starts]
        prints, kinds, embedding, marks = map(np.concatenate, zip(*batches, strict=True))
        return Looks(prints, kinds, embedding, (1 + np.tanh(marks / 2)) / 2)
