"""How much a top face looks like each of some groups of examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dicekeeper.vision.reading.networks.classifier import FaceOutputs
from dicekeeper.vision.reading.networks.runtime import Floats, softmax
from dicekeeper.vision.reading.networks.weights import Calibration

_SHRINKAGE = 0.02
_USUAL_SCATTER = 0.1


@dataclass(frozen=True)
class Similarity:
    sizes: Floats
    embeddings: Floats
    """The mean of each group."""
    whitening: Floats
    """Plays down the details that differ within a group, such as light and tilt."""
    details: Floats
    """The mean of each group, whitened."""

    @classmethod
    def to(cls, groups: Sequence[Sequence[FaceOutputs]]) -> "Similarity":
        details = [np.vstack([looks.details for looks in group]) for group in groups]
        embeddings = [[looks.embedding.mean(0) for looks in group] for group in groups]
        scatter = np.vstack([each - each.mean(0) for each in details])
        spreads, axes = np.linalg.eigh(scatter.T @ scatter)
        whitening = axes / np.sqrt(
            1 + spreads.clip(0) / (_SHRINKAGE * spreads.sum() + _USUAL_SCATTER)
        )
        return cls(
            np.array([len(group) for group in groups]),
            np.array([np.mean(each, axis=0) for each in embeddings]),
            whitening,
            np.array([each.mean(0) for each in details]) @ whitening,
        )

    def without(self, looks: FaceOutputs, group: int) -> "Similarity":
        """As if this example were not in that group, which has others."""
        sizes, embeddings, details = self.sizes.copy(), self.embeddings.copy(), self.details.copy()
        sizes[group] -= 1
        embeddings[group] += (embeddings[group] - looks.embedding.mean(0)) / sizes[group]
        details[group] += (details[group] - looks.details.mean(0) @ self.whitening) / sizes[group]
        return replace(self, sizes=sizes, embeddings=embeddings, details=details)

    def evidence(self, looks: FaceOutputs) -> Floats:
        """A row for each group: two measures of distance, how few its examples are, and a 1."""
        apart = 1 - _unit(self.embeddings) @ _unit(looks.embedding.mean(0))
        distances = np.square(looks.details.mean(0) @ self.whitening - self.details).sum(1)
        logs = np.log([apart + 0.02, distances + 0.01])
        return np.column_stack([*logs, 1 / self.sizes, np.ones(len(self.sizes))])

    def odds(self, looks: FaceOutputs, calibration: Calibration) -> tuple[Floats, Floats]:
        """That it is each group's print and not some other: taken alone, and with its rivals."""
        evidence = self.evidence(looks)
        alone = np.exp(evidence @ calibration.similarity)
        shares = softmax(evidence[:, :2] @ calibration.choice)
        return alone, alone[shares.argmax()] * shares


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
