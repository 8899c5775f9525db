"""What a dice set's examples add to the built-in reading of a die, and what they may not do.

A player's answer can be a slip. So an example fills in what the networks do not know, but it takes
several to overrule what they do know. Until then, the dice concerned are asked about.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from dicekeeper.vision.dice import UNKNOWN
from dicekeeper.vision.reading.estimates import FACES, Estimate, log_odds
from dicekeeper.vision.reading.inference import Cascade, Prediction
from dicekeeper.vision.reading.networks.classifier import FaceOutputs
from dicekeeper.vision.reading.networks.runtime import Floats
from dicekeeper.vision.reading.networks.weights import Calibration
from dicekeeper.vision.teaching.example import DIE, Example
from dicekeeper.vision.teaching.similarity import Similarity

_TO_OVERRULE_BY_NAME, _TO_OVERRULE_AS_BUILT_IN = 2, 3
"""Examples that agree: on a name of the player's own, or on a face that the networks know."""
# All the rest are odds.
_ALIKE, _THE_SAME = 2, 50
_MOST_FROM_A_FEW = 100
_MOST_FOR_A_NUMBER = 5
_MOST_FOR_BEING_A_DIE = 40
"""A card may carry the same artwork."""
_DOUBT = 0.4
"""The chance that a face gets when it is enough for a question and no more."""


class Role(Enum):
    TEACHES = auto()
    """The networks did not know this print, or it has a name of its own."""
    SETTLES = auto()
    """The networks read it so, or wavered between faces that they know."""
    SETTLES_NUMBER = auto()
    """The same among numbers. A 6 looks much like a 9, so similarity counts for little."""
    CONTRADICTS = auto()
    """The networks were sure of another face, or another face's examples show the same print."""


class _Group(NamedTuple):
    face: str
    role: Role
    against: str | None = None
    """The face that it contradicts."""

    def overrules(self, size: int) -> bool:
        return size >= (_TO_OVERRULE_AS_BUILT_IN if self.face in FACES else _TO_OVERRULE_BY_NAME)


_Members = dict[_Group, list[FaceOutputs]]


@dataclass(frozen=True)
class Head:
    groups: tuple[_Group, ...]
    similarity: Similarity
    calibration: Calibration

    @classmethod
    def fit(cls, examples: Sequence[Example], cascade: Cascade) -> "Head":
        calibration = cascade.weights.calibration
        members: _Members = defaultdict(list)
        for example in examples:
            prediction = predicted(example, cascade)
            assert prediction.face is not None
            members[_group_of(example.face, prediction.estimate, calibration)].append(
                prediction.face
            )
        members = _with_slips_apart(members, calibration)
        return cls(tuple(members), Similarity.to(list(members.values())), calibration)

    def adjusted(self, prediction: Prediction, estimate: Estimate) -> Estimate:
        assert prediction.face is not None
        alone, among = self.similarity.odds(prediction.face, self.calibration)
        best = self.groups[among.argmax()]
        is_rival = best.face != estimate.face and best.role in (Role.TEACHES, Role.CONTRADICTS)
        if self.calibration.is_sure(estimate):
            if not is_rival or among.max() < _ALIKE:
                return self._doubted(estimate, alone)
            if not best.overrules(self.similarity.sizes[among.argmax()]):
                return estimate.mixed_with(Estimate({best.face: 1}, estimate.kind), _DOUBT)
        return self._doubted(self._weighed(estimate, among), alone)

    def _weighed(self, estimate: Estimate, odds: Floats) -> Estimate:
        chances, total = defaultdict(float, estimate.chances), float(odds.sum())
        for group, size, its_odds in zip(
            self.groups, self.similarity.sizes, odds.tolist(), strict=True
        ):
            own, share = estimate.chances.get(group.face, 0), its_odds / total
            if group.role is Role.SETTLES_NUMBER:
                chances[group.face] += own * min(its_odds, share * _MOST_FOR_A_NUMBER)
            elif group.overrules(size):
                chances[group.face] += estimate.die_chance * its_odds
            else:
                most = 1 if group.role is Role.CONTRADICTS else _MOST_FROM_A_FEW
                chances[group.face] += (own + estimate.chances[UNKNOWN]) * min(
                    its_odds, share * most
                )
        # Printed things resemble an example a little, so likeness counts for half towards a die.
        for_a_die = min(math.log1p(total) / 2, math.log(_MOST_FOR_BEING_A_DIE))
        return Estimate(chances, estimate.kind).with_die_odds(estimate.die_odds + for_a_die)

    def _doubted(self, estimate: Estimate, odds: Floats) -> Estimate:
        """A reading that an example contradicts is asked about, however many others agree."""
        for group, its_odds in zip(self.groups, odds, strict=True):
            if group.against == estimate.face and its_odds > _ALIKE:
                return estimate.mixed_with(Estimate({group.face: 1}, estimate.kind), _DOUBT)
        return estimate


def _group_of(face: str, estimate: Estimate, calibration: Calibration) -> _Group:
    if estimate.face != face and calibration.is_sure(estimate):
        return _Group(face, Role.CONTRADICTS, estimate.face)
    if face not in FACES or estimate.face == UNKNOWN:
        return _Group(face, Role.TEACHES)
    are_numbers = face.isdigit() and estimate.face.isdigit()
    return _Group(face, Role.SETTLES_NUMBER if are_numbers else Role.SETTLES)


def _with_slips_apart(members: _Members, calibration: Calibration) -> _Members:
    """An example that is unlike its own face's others, and the same as another face's, is a slip.

    A face's only example is never called one. It and its look-alike share the odds between them.
    """
    groups, similarity = list(members), Similarity.to(list(members.values()))
    parted: _Members = defaultdict(list)
    for number, (group, examples) in enumerate(members.items()):
        for looks in examples:
            home = group
            if len(examples) > 1 and group.role in (Role.TEACHES, Role.SETTLES):
                odds, _ = similarity.without(looks, number).odds(looks, calibration)
                other = groups[odds.argmax()].face
                if other != group.face and odds.max() > _THE_SAME * max(1, odds[number]):
                    home = _Group(group.face, Role.CONTRADICTS, other)
            parted[home].append(looks)
    return parted


@lru_cache(maxsize=1000)
def predicted(example: Example, cascade: Cascade) -> Prediction:
    picture = example.picture
    (whole,) = cascade.classify(picture, [DIE], [example.lean])
    prediction = cascade.refine(picture, whole, fully=True)
    # It is known to be a die, so only its face is in question.
    return replace(prediction, estimate=prediction.estimate.with_die_odds(log_odds(1)))
