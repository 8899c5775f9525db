"""What is fitted to a dice set: a few matrix products on the classifier's embeddings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from vision.reading.classifier import Classifier, Looks
from vision.reading.crops import crop
from vision.reading.network import Floats

if TYPE_CHECKING:
    from vision.teaching.dice_set import Example

_TURNS = (0, 30, 60, 135, 195, 255)
_SHARPNESS = 30
_ALIKE = 0.6


@dataclass(frozen=True)
class Head:
    faces: tuple[str, ...]
    embeddings: Floats

    @classmethod
    def fit(cls, examples: Sequence["Example"], classifier: Classifier) -> "Head":
        embeddings = np.array([_studied(example, classifier) for example in examples])
        return cls(tuple(example.face for example in examples), embeddings)

    def odds(self, looks: Looks) -> Mapping[str, float]:
        seen = looks.embedding.mean(0)
        faces = np.array(self.faces)
        odds = {}
        for face in dict.fromkeys(self.faces):
            mean = self.embeddings[faces == face].mean((0, 1))
            likeness = mean @ seen / np.linalg.norm(mean) / np.linalg.norm(seen)
            odds[face] = float(np.exp(_SHARPNESS * (likeness - _ALIKE)))
        return odds


@lru_cache(maxsize=1000)
def _studied(example: "Example", classifier: Classifier) -> Floats:
    picture = example.picture
    return classifier([crop(picture, example.box, turn=turn) for turn in _TURNS]).embedding
