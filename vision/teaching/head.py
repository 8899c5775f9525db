"""What is fitted to a dice set. It asks two things: is this one of ours, and which?

The constants were fitted on rendered sets of the validation split's icons.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vision.reading.classifier import Classifier, Looks
from vision.reading.crops import crop
from vision.reading.network import Floats, softmax
from vision.teaching.example import DIE, Example

# The network knows quarter turns, so these fall between them.
_TURNS = (0, 113, 225, 337)
_SHRINKAGE = 0.02
_DECISIVENESS = 6
_BY_LIKENESS, _BY_DISTANCE, _BIAS = 4.6, -5.5, -14.3
_REMOTELY_ALIKE = 0.45


@dataclass(frozen=True)
class Head:
    faces: tuple[str, ...]
    embeddings: Floats
    """The mean of each face, at unit length."""
    whitening: Floats
    """Plays down the details that differ between examples of one face, such as light and tilt."""
    details: Floats
    """The mean of each face, whitened."""

    @classmethod
    def fit(cls, examples: Sequence[Example], classifier: Classifier) -> "Head":
        faces = tuple(dict.fromkeys(example.face for example in examples))
        studied = [
            Looks.joined([_studied(each, classifier) for each in examples if each.face == face])
            for face in faces
        ]
        scatter = np.vstack([looks.details - looks.details.mean(0) for looks in studied])
        spreads, axes = np.linalg.eigh(scatter.T @ scatter)
        whitening = axes / np.sqrt(1 + spreads.clip(0) / (_SHRINKAGE * spreads.sum() + 1e-9))
        embeddings = np.array([_unit(looks.embedding.mean(0)) for looks in studied])
        details = np.array([looks.details.mean(0) for looks in studied]) @ whitening
        return cls(faces, embeddings, whitening, details)

    def odds(self, looks: Looks, strangeness: float) -> Mapping[str, float]:
        """`strangeness` is the chance that the built-in faces leave to an unknown symbol."""
        likeness = (self.embeddings @ _unit(looks.embedding.mean(0))).max()
        distances = np.square(looks.details.mean(0) @ self.whitening - self.details).sum(1)
        remoteness = np.log(distances + 1e-4)
        ours = np.exp(_BY_LIKENESS * likeness + _BY_DISTANCE * remoteness.min() + _BIAS)
        # With a set in use, a strange symbol is more likely ours than not, though never surely.
        ours += 2 * strangeness * (likeness > _REMOTELY_ALIKE)
        # By ratio, so that a die that is far from every face leaves them all in doubt.
        shares = softmax(-_DECISIVENESS * remoteness)
        return dict(zip(self.faces, (ours * shares).tolist(), strict=True))


@lru_cache(maxsize=1000)
def _studied(example: Example, classifier: Classifier) -> Looks:
    picture = example.picture
    return classifier([crop(picture, DIE, turn=turn) for turn in _TURNS])


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector))
