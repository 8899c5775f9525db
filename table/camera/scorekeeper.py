"""Plays the throws that leave no doubt, and keeps the others as questions."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.refusals import Refusal
from engine.rolls import ExpectedRoll
from table.camera.choosing import Doubt
from table.camera.owners import Owners
from table.camera.pitches import Case, Pitch, same_ask
from table.camera.proposals import Proposal
from table.camera.umpire import Call, Umpire
from table.changes import Cause, Change
from table.refusals import Stale
from table.snapshot import Snapshot
from table.steps import Source
from table.table import Table
from vision.settling import Rest, Throw

OFFERED_FOR = 30.0
"""Seconds for which a throw that nobody asked for waits to be wanted."""
UNDOS_REMEMBERED = 8


class Taken(NamedTuple):
    pitch: Pitch
    throw: Throw
    proposal: Proposal
    case: Case


class Scorekeeper:
    """It knows no game: the engine says which dice it expects. One thread at a time may use it."""

    def __init__(
        self, table: Table, pitches: Sequence[Pitch], source: Source, *, cup: bool = False
    ) -> None:
        self.pitches = pitches
        for pitch in pitches:
            if pitch.throw:
                pitch.case = Case(doubt=Doubt.EARLY)
        self.snapshot: Snapshot | None = None
        self.owners = Owners()
        self.held: dict[int, Taken] = {}
        """Throws that the game will take once the other players are ready."""
        self.cup = cup
        self._table, self._source = table, source
        self._asks: tuple[ExpectedRoll, ...] = ()
        self._tracker_kinds: frozenset[str] = frozenset()
        self._played: deque[tuple[int, Taken]] = deque(maxlen=UNDOS_REMEMBERED)

    @property
    def umpire(self) -> Umpire:
        asks = [ask for ask in self._asks if ask.player not in self.held]
        return Umpire(self.pitches, asks, self._tracker_kinds, self.owners, self.cup)

    def see(self, rest: Rest) -> None:
        self.pitches[rest.area].see(rest)

    def hear(self, change: Change) -> None:
        """Of every change to its game, in order, its own included."""
        step = change.snapshot.step
        if change.cause is Cause.MOVE and step.dice and step.number not in dict(self._played):
            for player in step.players:
                self._entered_otherwise(player, step.source)
        self._stand_at(change.snapshot, change.cause)
        for undone in change.undone:
            if taken := dict(self._played).get(undone.number):
                self._offer_again(taken)

    def judge(self, now: float) -> bool:
        """Makes one move at most, and says if it did. `now` is on the frames' clock."""
        for pitch in self.pitches:
            if (
                pitch.throw
                and not pitch.case.proposal
                and now - pitch.throw.landed_at > OFFERED_FOR
            ):
                pitch.close()
        return any(map(self._release, list(self.held))) or any(map(self._judge, self.pitches))

    def _stand_at(self, snapshot: Snapshot, cause: Cause) -> None:
        game, self.snapshot = snapshot.game, snapshot
        self._asks = game.expected_rolls(snapshot.state)
        rolled = {handful.kind for ask in self._asks for handful in ask.handfuls}
        self._tracker_kinds = frozenset(t.kind for t in game.trackers(snapshot.state)) - rolled
        for pitch in self.pitches:
            proposal = pitch.case.proposal
            if proposal is None or any(same_ask(proposal.expected, ask) for ask in self._asks):
                continue
            if proposal.fits and cause is not Cause.CORRECTION:
                pitch.close()
            else:
                # Perhaps the game has only now heard of a bought die, or of the true first roll.
                pitch.case = Case(doubt=Doubt.EARLY)

    def _entered_otherwise(self, player: int, source: Source) -> None:
        self.held.pop(player, None)
        # Of a roll that is undone and put right, the faces that were misread must stay known.
        undone = (pitch.case.proposal for pitch in self.pitches if pitch.case.doubt is Doubt.UNDONE)
        if not any(proposal and proposal.player == player for proposal in undone):
            self.owners.forget(player)
        for pitch in self.pitches:
            real_dice = source in (Source.HAND, Source.PHOTO)
            if player in pitch.zone.players and (real_dice or len(pitch.zone.players) == 1):
                pitch.close()

    def _offer_again(self, taken: Taken) -> None:
        if self.held.get(taken.proposal.player) is taken:
            del self.held[taken.proposal.player]
        if taken.pitch.throw is None or taken.pitch.case.doubt is Doubt.UNDONE:
            case = Case(told=taken.case.told, doubt=Doubt.UNDONE, thrower=taken.case.thrower)
            taken.pitch.reopen(taken.throw, case)

    def _judge(self, pitch: Pitch) -> bool:
        case, umpire = pitch.case, self.umpire
        call = umpire.call(pitch)
        case.proposal = None
        if pitch.throw and not umpire.asks_at(pitch):
            case.doubt = case.doubt or Doubt.EARLY
        if call is None:
            return False
        if case.doubt is Doubt.EARLY and not call.proposal.fits and not case.vouched_for:
            pitch.close()
            return False
        doubt = None if case.vouched_for else case.doubt or call.proposal.doubt
        case.proposal, case.rivals = replace(call.proposal, doubt=doubt), call.rivals
        all_there = call.throw.final or call.proposal.expected.count is not None
        return all_there and call.proposal.complete and not doubt and self._take(pitch, call)

    def _take(self, pitch: Pitch, call: Call) -> bool:
        taken = Taken(pitch, call.throw, call.proposal, pitch.case)
        if pitch.case.refusal or not self._play(taken, call.proposal.expected):
            return False
        self.owners.note(call.proposal, call.throw.dice)
        for each in (pitch, *call.strayed_into):
            each.close()
        return True

    def _release(self, player: int) -> bool:
        taken = self.held[player]
        ask = next((ask for ask in self._asks if same_ask(ask, taken.proposal.expected)), None)
        if ask and ask.early:
            return False
        played = ask is not None and self._play(taken, ask)
        if played or ask is None or taken.case.refusal:
            del self.held[player]
        if taken.case.refusal and taken.pitch.throw is None:
            taken.pitch.reopen(taken.throw, taken.case)
        return played

    def _play(self, taken: Taken, ask: ExpectedRoll) -> bool:
        assert self.snapshot is not None
        game, version, proposal = self.snapshot.id, self.snapshot.version, taken.proposal
        after = None
        try:
            ask.checked(proposal.dice)
            if not ask.early:
                after = self._table.roll(
                    game,
                    ask.player,
                    proposal.dice,
                    version=version,
                    source=self._source,
                    sighting=proposal.sighting,
                )
            elif ask.closes:
                after = self._table.play(game, ask.closes, version=version, source=self._source)
        except Stale:
            return False
        except Refusal as refusal:
            taken.case.refusal = refusal.text
            return False
        if ask.early:
            self.held[ask.player] = taken
        if after:
            self._played.append((after.step.number, taken))
        return True
