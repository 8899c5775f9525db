"""Works out whose roll a throw is and what it shows. It plays nothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from engine.rolls import ExpectedRoll
from table.camera.choosing import Dice, Doubt, Scene, dice_for
from table.camera.owners import Owners
from table.camera.pitches import Pitch
from table.camera.proposals import Proposal, propose
from vision.settling import Arrival, Lying, Throw

STRAYED_WITHIN = 1.5
"""Seconds between the landing of a throw and that of a die which rolled out of its zone."""


@dataclass(frozen=True)
class Call:
    proposal: Proposal
    throw: Throw
    rivals: tuple[int, ...] = ()
    strayed_into: tuple[Pitch, ...] = ()


@dataclass(frozen=True)
class Umpire:
    pitches: Sequence[Pitch]
    asks: Sequence[ExpectedRoll]
    tracker_kinds: Collection[str]
    owners: Owners
    cup: bool

    def asks_at(self, pitch: Pitch) -> list[ExpectedRoll]:
        players = pitch.zone.players if pitch.case.thrower is None else (pitch.case.thrower,)
        return [ask for ask in self.asks if ask.player in players]

    def call(self, pitch: Pitch) -> Call | None:
        call = self._call(pitch, pitch.throw) if pitch.throw else None
        if call and call.throw.final and not call.proposal.fits:
            return self._with_strays(pitch, call.throw) or call
        return call

    def in_play(self, dice: Iterable[Lying]) -> Dice:
        return tuple(each for each in dice if each.die.kind not in self.tracker_kinds)

    def _call(self, pitch: Pitch, throw: Throw) -> Call | None:
        throw = replace(throw, dice=self.in_play(throw.dice), fresh=self.in_play(throw.fresh))
        asks = self.asks_at(pitch) if throw.fresh else []
        proposals = [each for ask in asks if (each := self._proposal(pitch, throw, ask))]
        likeliest = [each for each in proposals if each.fits] or proposals
        if not likeliest:
            return None
        proposal, *others = likeliest
        if proposal.expected.again:
            # Nothing says who re-rolls first. Photos are taken in order.
            anyones = bool(others) and proposal.fits and not throw.frame.photo
        else:
            # Rolls come in turn. One that fits only a later player may just have lost a die.
            anyones = proposal.player != asks[0].player
        if anyones:
            proposal = replace(proposal, doubt=Doubt.WHOSE)
        elif proposal.expected.count is None and self._landed_with_others(pitch, throw):
            proposal = replace(proposal, doubt=Doubt.STRAYED)
        return Call(proposal, throw, tuple(a.player for a in asks if a.player != proposal.player))

    def _proposal(self, pitch: Pitch, throw: Throw, ask: ExpectedRoll) -> Proposal | None:
        last_roll = self.owners.last_roll(ask.player)
        lying = {each.identity: each for each in (*self._elsewhere(pitch), *throw.dice)}
        own = tuple(each for identity, each in lying.items() if identity in last_roll)
        strangers = tuple(filter(self.owners.is_stranger, throw.dice))
        choice = dice_for(ask, Scene(throw, own, strangers, self.cup))
        if choice is None:
            return None
        proposal = propose(ask, choice, throw, pitch.case.told, last_roll)
        if proposal.doubt is Doubt.SAME and throw.frame.photo:
            return replace(proposal, doubt=None)
        merely_sorted = proposal.doubt is Doubt.SAME and choice.doubt is Doubt.UNSEEN
        return None if merely_sorted else proposal

    def _elsewhere(self, pitch: Pitch) -> Dice:
        return tuple(each for other in self.pitches if other is not pitch for each in other.dice)

    def _landed_with_others(self, pitch: Pitch, throw: Throw) -> bool:
        """Where any dice will do, no count gives away a die that rolled into the next zone."""
        return not throw.frame.photo and any(
            each.arrival is Arrival.ROLLED
            and abs(each.arrived_at - throw.landed_at) < STRAYED_WITHIN
            for each in self._elsewhere(pitch)
        )

    def _with_strays(self, pitch: Pitch, throw: Throw) -> Call | None:
        """A few dice that landed elsewhere at the same moment, and just make up the count."""
        strays = {
            other: self.in_play(other.throw.fresh)
            for other in self.pitches
            if other is not pitch
            and other.throw
            and other.throw.final
            and abs(other.throw.landed_at - throw.landed_at) < STRAYED_WITHIN
            and not ((own := self._call(other, other.throw)) and own.proposal.fits)
        }
        dice = tuple(each for some in strays.values() for each in some)
        rolled = all(each.arrival is Arrival.ROLLED for each in dice)
        if not rolled or not 0 < len(dice) < len(throw.fresh):
            return None
        call = self._call(pitch, replace(throw, dice=throw.dice + dice, fresh=throw.fresh + dice))
        return replace(call, strayed_into=tuple(strays)) if call and call.proposal.fits else None
