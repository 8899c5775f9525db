"""A throw that waits to be scored, and all that has been said about it."""

import itertools
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from dicekeeper.engine.rolls import ExpectedRoll
from dicekeeper.engine.text import Text
from dicekeeper.vision.dice import Box, Die
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.settling import DieAtRest, Doubt, Origin, Rest

NOT_ROLLED = frozenset({Doubt.GATHERED, Doubt.SET_DOWN, Doubt.TURNED, Doubt.UNSEEN})

# Numbered from the clock, so that a tap from before a restart cannot answer another question.
_numbers = itertools.count(time.time_ns() // 10**6)


class Landing(NamedTuple):
    """Dice that came to rest together."""

    time: float
    dice: frozenset[int]
    doubts: frozenset[Doubt] = frozenset()

    @property
    def rolled(self) -> bool:
        return not self.doubts & NOT_ROLLED


class Played(NamedTuple):
    step: int
    expected: ExpectedRoll


@dataclass(frozen=True)
class Throw:
    frame: Frame
    dice: tuple[DieAtRest, ...]
    """All that lay in the zone, as `frame` shows them. They outlast the picking up."""
    landings: tuple[Landing, ...]
    unread: tuple[Box, ...] = ()
    number: int = field(default_factory=lambda: next(_numbers))
    doubt: Doubt | None = None
    """One that the game raised, beside those of the landings."""
    unasked: bool = False
    """No roll was due when it landed. The page said so, and it counts only if one fits it."""
    told: Mapping[int, str | None] = field(default_factory=dict)
    """The faces that players gave, by slot. None takes a die out of the roll."""
    set_apart: frozenset[int] = frozenset()
    """Dice to be asked about alone, though they look like others."""
    confirmed: bool = False
    """Someone has said that this was a throw."""
    thrower: int | None = None
    refusal: Text | None = None
    amends: Played | None = None
    """The roll that its first dice were played as, before the last one landed."""
    complete: bool = False
    """No more dice are on their way."""
    ready_to_ask: bool = False
    """Its dice have had a second look too. Most doubts pass by themselves before that."""

    @classmethod
    def of(cls, rest: Rest) -> Self:
        return cls(rest.frame, rest.dice, (_landing(rest),), rest.unread)

    @property
    def landed_at(self) -> float:
        return self.landings[-1].time

    @property
    def identities(self) -> frozenset[int]:
        return frozenset().union(*(landing.dice for landing in self.landings))

    @property
    def new(self) -> tuple[DieAtRest, ...]:
        return self.among(self.identities)

    def among(self, identities: Collection[int]) -> tuple[DieAtRest, ...]:
        return tuple(each for each in self.dice if each.identity in identities)

    def seen_again(self, rest: Rest) -> "Throw":
        """With better readings, and dice that a hand has uncovered. Not once any is gone."""
        if not {each.identity for each in self.dice} <= {each.identity for each in rest.dice}:
            return self
        return replace(self, frame=rest.frame, dice=self._as_in(rest))

    def joined_by(self, rest: Rest) -> "Throw":
        """More dice have landed. If none of its own is left, they are a throw of their own."""
        there = {each.identity for each in rest.dice}
        gone = [each for each in self.new if each.identity not in there]
        landing, earlier = _landing(rest), self.landings
        if len(gone) == len(self.new):
            return replace(Throw.of(rest), doubt=self.doubt if _all_cocked(gone) else None)
        if _all_cocked(gone):
            # They were thrown again as asked, so the time in between does not count.
            earlier = tuple(each._replace(time=landing.time) for each in earlier)
            landing = landing._replace(doubts=landing.doubts | {Doubt.LATE})
        elif gone:
            landing = landing._replace(doubts=landing.doubts | {Doubt.PIECEMEAL})
        told = {number: face for number, face in self.told.items() if number in there}
        return replace(
            Throw(rest.frame, self._as_in(rest), (*earlier, landing), rest.unread, told=told),
            doubt=self.doubt,
            thrower=self.thrower,
            amends=self.amends,
        )

    def without(self, identities: Collection[int]) -> "Throw | None":
        """Those dice went to another zone's roll."""
        if self.identities.isdisjoint(identities):
            return self
        left = (each._replace(dice=each.dice - set(identities)) for each in self.landings)
        landings = tuple(each for each in left if each.dice)
        if len(landings) < (2 if self.amends else 1):
            return None
        dice = tuple(each for each in self.dice if each.identity not in identities)
        return replace(self, dice=dice, landings=landings)

    def reopened(self, doubt: Doubt | None) -> "Throw":
        return replace(
            self,
            number=next(_numbers),
            doubt=doubt,
            confirmed=False,
            complete=True,
            ready_to_ask=True,
        )

    def _as_in(self, rest: Rest) -> tuple[DieAtRest, ...]:
        before = {each.identity: each for each in self.dice}
        return tuple(
            replace(was, die=_better(was.die, each.die))
            if (was := before.get(each.identity)) and each.origin is not Origin.NUDGED
            else each
            for each in rest.dice
        )


def _landing(rest: Rest) -> Landing:
    return Landing(rest.frame.time, frozenset(each.identity for each in rest.new), rest.doubts)


def _all_cocked(dice: Collection[DieAtRest]) -> bool:
    return bool(dice) and all(each.die.cocked for each in dice)


def _better(before: Die, now: Die) -> Die:
    """Of two readings of a die that has not moved."""
    if not before.sure:
        return now
    if now.sure and now.face != before.face:
        return replace(now, sure=False)
    return replace(before, box=now.box)
