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

from vision.dice import BLANK, UNKNOWN
from vision.reading.classifier import FaceLooks
from vision.reading.inference import Cascade, Opinion
from vision.reading.network import Floats
from vision.reading.verdicts import FACES, Verdict, log_odds
from vision.reading.weights import Calibration
from vision.teaching.example import DIE, Example
from vision.teaching.likeness import Likeness

_TO_OVERRULE_BY_NAME, _TO_OVERRULE_AS_BUILT_IN = 2, 3
"""Examples that agree: on a name of the player's own, or on a face that the networks know."""
# All the rest are odds.
_ALIKE, _THE_SAME = 2, 50
_MOST_FROM_A_FEW = 100
_MOST_FOR_A_NUMBER = 5
_MOST_FOR_BEING_A_DIE = 100
"""A card may carry the same artwork."""
_DOUBT = 0.4
"""The chance that a face gets when it is enough for a question and no more."""


class Role(Enum):
    TEACHES = auto()
    """The networks did not know this print, or it has a name of its own."""
    SETTLES = auto()
    """The networks read it so, or wavered between faces that they know."""
    SETTLES_NUMBER = auto()
    """The same among numbers. A 6 looks much like a 9, so likeness counts for little."""
    CONTRADICTS = auto()
    """The networks were sure of another face, or another face's examples show the same print."""


class _Group(NamedTuple):
    face: str
    role: Role
    against: str | None = None
    """The face that it contradicts."""

    def overrules(self, size: int) -> bool:
        return size >= (_TO_OVERRULE_AS_BUILT_IN if self.face in FACES else _TO_OVERRULE_BY_NAME)


_Members = dict[_Group, list[FaceLooks]]


@dataclass(frozen=True)
class Head:
    groups: tuple[_Group, ...]
    likeness: Likeness
    calibration: Calibration

    @classmethod
    def fit(cls, examples: Sequence[Example], cascade: Cascade) -> "Head":
        calibration = cascade.weights.calibration
        members: _Members = defaultdict(list)
        for example in examples:
            opinion = studied(example, cascade)
            assert opinion.face is not None
            members[_group_of(example.face, opinion.verdict, calibration)].append(opinion.face)
        members = _with_slips_apart(members, calibration)
        return cls(tuple(members), Likeness.to(list(members.values())), calibration)

    def judged(self, opinion: Opinion, verdict: Verdict) -> Verdict:
        assert opinion.face is not None
        alone, among = self.likeness.odds(opinion.face, self.calibration)
        best = self.groups[among.argmax()]
        is_rival = best.face != verdict.face and best.role in (Role.TEACHES, Role.CONTRADICTS)
        if self.calibration.is_sure(verdict):
            if not is_rival or among.max() < _ALIKE:
                return self._doubted(verdict, alone)
            if not best.overrules(self.likeness.sizes[among.argmax()]):
                return verdict.mixed_with(Verdict({best.face: 1}, verdict.kind), _DOUBT)
        return self._doubted(self._weighed(verdict, among), alone)

    def _weighed(self, verdict: Verdict, odds: Floats) -> Verdict:
        chances = defaultdict(float, verdict.chances)
        for group, size, its_odds in zip(self.groups, self.likeness.sizes, odds, strict=True):
            own, share = verdict.chances.get(group.face, 0), its_odds / odds.sum()
            if group.role is Role.SETTLES_NUMBER:
                chances[group.face] += own * min(its_odds, share * _MOST_FOR_A_NUMBER)
            elif group.overrules(size):
                chances[group.face] += verdict.die_chance * its_odds
            else:
                most = 1 if group.role is Role.CONTRADICTS else _MOST_FROM_A_FEW
                chances[group.face] += (own + verdict.chances[UNKNOWN]) * min(
                    its_odds, share * most
                )
        # Any bare patch of table looks like a blank face.
        likeness = 1 if verdict.face == BLANK else min(1 + odds.sum(), _MOST_FOR_BEING_A_DIE)
        return Verdict(chances, verdict.kind).with_die_odds(verdict.die_odds + math.log(likeness))

    def _doubted(self, verdict: Verdict, odds: Floats) -> Verdict:
        """A reading that an example contradicts is asked about, however many others agree."""
        for group, its_odds in zip(self.groups, odds, strict=True):
            if group.against == verdict.face and its_odds > _ALIKE:
                return verdict.mixed_with(Verdict({group.face: 1}, verdict.kind), _DOUBT)
        return verdict


def _group_of(face: str, verdict: Verdict, calibration: Calibration) -> _Group:
    if verdict.face != face and calibration.is_sure(verdict):
        return _Group(face, Role.CONTRADICTS, verdict.face)
    if face not in FACES or verdict.face == UNKNOWN:
        return _Group(face, Role.TEACHES)
    are_numbers = face.isdigit() and verdict.face.isdigit()
    return _Group(face, Role.SETTLES_NUMBER if are_numbers else Role.SETTLES)


def _with_slips_apart(members: _Members, calibration: Calibration) -> _Members:
    """An example that is unlike its own face's others, and the same as another face's, is a slip.

    A face's only example is never called one. It and its look-alike share the odds between them.
    """
    groups, likeness = list(members), Likeness.to(list(members.values()))
    parted: _Members = defaultdict(list)
    for number, (group, examples) in enumerate(members.items()):
        for looks in examples:
            home = group
            if len(examples) > 1 and group.role in (Role.TEACHES, Role.SETTLES):
                odds, _ = likeness.without(looks, number).odds(looks, calibration)
                other = groups[odds.argmax()].face
                if other != group.face and odds.max() > _THE_SAME * max(1, odds[number]):
                    home = _Group(group.face, Role.CONTRADICTS, other)
            parted[home].append(looks)
    return parted


@lru_cache(maxsize=1000)
def studied(example: Example, cascade: Cascade) -> Opinion:
    picture = example.picture
    (glance,) = cascade.glance(picture, [DIE], [example.lean])
    opinion = cascade.study(picture, glance, fully=True)
    # It is known to be a die, so only its face is in question.
    return replace(opinion, verdict=opinion.verdict.with_die_odds(log_odds(1)))
