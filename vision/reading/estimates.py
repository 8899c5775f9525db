"""From the classifier's scores to one face, one kind and an honest confidence."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dicekeeper.vision.dice import TENS_DIE, Guess
from dicekeeper.vision.reading.classes import KINDS, NOT_A_DIE, PRINTS, TENS, face_of, occurs
from dicekeeper.vision.reading.networks.runtime import Floats, softmax

FACES = tuple(dict.fromkeys(map(face_of, PRINTS)))
_SHOWS = np.array([[face_of(print_) == face for print_ in PRINTS] for face in FACES], np.float32)
_POSSIBLE = np.array([[occurs(print_, kind) for kind in KINDS] for print_ in PRINTS])

_IS_TENS = np.array([print_ in TENS for print_ in PRINTS])

_UNEXPECTED = 0.05
"""The odds of a face that the game does not ask for. Above zero, or a stray d20 would be a 1."""
_GUESSES = 4


@dataclass(frozen=True)
class Estimate:
    chances: Mapping[str, float]
    """Of each face, and of `NOT_A_DIE`."""
    kind: str

    @classmethod
    def of(cls, prints: Floats, kinds: Floats) -> "Estimate":
        """Print and kind are weighed together: no d8 shows a 17, and only a d10 shows a 0."""
        joint = softmax(prints.astype(float)[:, None] + kinds, axis=(0, 1)) * _POSSIBLE + 1e-30
        by_face = _SHOWS @ joint.sum(1)
        best = joint * _SHOWS[1 + by_face[1:].argmax(), :, None]
        kind = TENS_DIE if best[_IS_TENS].sum() > best.sum() / 2 else KINDS[best.sum(0).argmax()]
        return cls(dict(zip(FACES, (by_face / by_face.sum()).tolist(), strict=True)), kind)

    def mixed_with(self, other: "Estimate", share: float) -> "Estimate":
        """`share` is the chance that the other one holds."""
        chances = {
            face: (1 - share) * self.chances.get(face, 0) + share * other.chances.get(face, 0)
            for face in {**self.chances, **other.chances}
        }
        kind = other.kind if share > 0.5 else self.kind
        return Estimate(chances, kind).as_likely_a_die_as(self)

    def narrowed_to(self, expected: Collection[str]) -> "Estimate":
        """Moves chance between faces only, so that expecting a die never makes one."""
        weights = {
            face: chance * (1 if face in expected else _UNEXPECTED)
            for face, chance in self.chances.items()
        }
        return Estimate(weights, self.kind).as_likely_a_die_as(self)

    def as_likely_a_die_as(self, other: "Estimate") -> "Estimate":
        return self._with_no_die(other.chances[NOT_A_DIE])

    def with_die_odds(self, die_odds: float) -> "Estimate":
        """The faces keep their shares."""
        return self._with_no_die(1 / (1 + math.exp(die_odds)))

    def _with_no_die(self, no_die: float) -> "Estimate":
        faces = _shares({**self.chances, NOT_A_DIE: 0})
        chances = {face: chance * (1 - no_die) for face, chance in faces.items()}
        return Estimate({**chances, NOT_A_DIE: no_die}, self.kind)

    @property
    def die_odds(self) -> float:
        """As a logarithm."""
        return -log_odds(self.chances[NOT_A_DIE])

    @property
    def die_chance(self) -> float:
        return 1 - self.chances[NOT_A_DIE]

    @property
    def face(self) -> str:
        return self.guesses[0].face

    @property
    def face_share(self) -> float:
        """The chance of its likeliest face, if it is a die."""
        return self.guesses[0].chance / (self.die_chance + 1e-12)

    @cached_property
    def guesses(self) -> tuple[Guess, ...]:
        ranked = sorted(self.chances, key=self.chances.__getitem__, reverse=True)
        faces = [face for face in ranked if face != NOT_A_DIE][:_GUESSES]
        return tuple(Guess(face, self.chances[face]) for face in faces)


def log_odds(chance: float) -> float:
    """Kept to the range in which a network's odds still mean something."""
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {face: weight / total for face, weight in weights.items()}
