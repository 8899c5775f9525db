"""One zone's state machine. `after` is the only way from one state to the next, and has no I/O."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias, assert_never

from dicekeeper.engine.rolls import ExpectedRoll
from dicekeeper.engine.text import Text
from dicekeeper.table.camera.scoring.proposals import Counted, Proposal
from dicekeeper.table.camera.scoring.throws import Landing, Played, Throw
from dicekeeper.table.camera.zones import Zone
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.settling import Activity, DieAtRest, Doubt, Origin, Rest

HAND_WAIT, ROLLING_WAIT = 0.6, 3.0
"""Seconds that a throw waits for a hand to leave, and for dice that roll in any zone."""
SECOND_LOOK = 0.3
OFFERED_FOR = 30.0
"""Seconds for which a throw that nobody asked for waits to be wanted."""
OVERTAKEN_FOR = 4.0
UNDOS_REMEMBERED = 8


class Ticked(NamedTuple):
    """Time has passed, on the frames' clock."""

    now: float
    activity: Activity
    rolling_anywhere: bool = False


class Outage(NamedTuple):
    """No frames are coming, so what has been seen is all there is."""


class Superseded(NamedTuple):
    """The next throw has landed, so the one before can wait no longer."""


class Restarted(NamedTuple):
    """The dice will be seen anew, under other identities and on another clock."""


class Paused(NamedTuple):
    on: bool


class Told(NamedTuple):
    faces: Mapping[int, str | None]
    confirms: bool = True


class SetApart(NamedTuple):
    slot: int


class Accepted(NamedTuple):
    player: int
    separately: bool = False
    """Late dice are a throw of their own."""


class Dismissed(NamedTuple):
    """By a player, or because what lies there is no throw."""


class NotDue(NamedTuple):
    """The game has no use for the throw just now."""


class ReadAsTheyLie(NamedTuple):
    player: int
    dice: frozenset[int]


class Taken(NamedTuple):
    """Every zone hears this, as the roll may hold dice that strayed into it."""

    zone: Zone
    proposal: Proposal
    step: int | None
    held: bool = False
    """The game will take it once the other players are ready. `step` is what it closed."""


class Refused(NamedTuple):
    player: int
    text: Text | None
    held: bool = False


class GameChanged(NamedTuple):
    """By anyone but the camera."""

    step: int
    asks: tuple[ExpectedRoll, ...]
    """What the game now expects, of any player."""
    questioned: ExpectedRoll | None = None
    """What this zone's throw was being taken for."""
    entered: frozenset[int] = frozenset()
    """Players whose roll was entered otherwise."""
    ended_a_reroll: bool = False
    in_view: frozenset[int] = frozenset()
    """The dice that lie in any zone. One of a roll may have strayed from this one."""
    movers: frozenset[int] = frozenset()
    undone: frozenset[int] = frozenset()


Input: TypeAlias = (
    Rest
    | Ticked
    | Outage
    | Superseded
    | Restarted
    | Paused
    | Told
    | SetApart
    | Accepted
    | Dismissed
    | NotDue
    | ReadAsTheyLie
    | Taken
    | Refused
    | GameChanged
)


@dataclass(frozen=True)
class ZoneState:
    zone: Zone
    frame: Frame | None = None
    lying: tuple[DieAtRest, ...] = ()
    """At the last rest, which `frame` shows."""
    throw: Throw | None = None
    held: Mapping[int, Throw] = field(default_factory=dict)
    rolls: Mapping[int, Mapping[int, Counted]] = field(default_factory=dict)
    """For each of its players, what each die of their last roll counted as."""
    stock: frozenset[int] = frozenset()
    """Dice that lay by while a roll was made."""
    last_taken: Throw | None = None
    undoable: tuple[tuple[int, Throw], ...] = ()
    """Throws that were played or set aside, each to come back if that step is undone."""
    activity: Activity = Activity.STILL
    now: float = 0
    paused: bool = False
    overtaken_at: float | None = None
    """When a tap ended the re-roll while dice of this zone were on their way."""
    aliases: Mapping[int, int] | None = field(default_factory=dict)
    """Identities since a restart, and those from before. None until the dice are seen again."""

    @property
    def busy(self) -> bool:
        """Dice are on their way to a roll or a question."""
        moving = self.activity not in (Activity.STILL, Activity.HAND)
        return moving or bool(self.throw and not self.throw.ready_to_ask)

    def after(self, event: Input) -> "ZoneState":  # noqa: C901 (one case for each input)
        match event:
            case Rest():
                return self._rested(event)
            case Ticked():
                return self._ticked(event)
            case Outage():
                still = replace(self, activity=Activity.STILL)
                return still._with_throw(complete=True, ready_to_ask=True)
            case Superseded():
                return self._with_throw(complete=True, ready_to_ask=True)
            case Restarted():
                return self._restarted()
            case Paused():
                return replace(self, paused=event.on)
            case Told() | SetApart() | Accepted():
                return replace(self, throw=self.throw and _answered(self.throw, event))
            case Dismissed():
                return replace(self, throw=None)
            case NotDue():
                expired = self.throw is None or self.now - self.throw.landed_at > OFFERED_FOR
                waiting = self._with_throw(doubt=Doubt.EARLY, unasked=True)
                return replace(self, throw=None) if expired else waiting
            case ReadAsTheyLie():
                return self._read_as_they_lie(event)
            case Taken():
                return self._taken(event)
            case Refused():
                return self._refused(event)
            case GameChanged():
                return self._undone(event) if event.undone else self._game_changed(event)
            case _:
                assert_never(event)

    def is_superseded_by(self, rest: Rest) -> bool:
        """Whether its dice are no part of the throw that still waits here."""
        if (throw := self.throw) is None or throw.ready_to_ask or not rest.new:
            return False
        there = {each.identity for each in self._as_known(rest).dice}
        return throw.unasked or not throw.identities <= there

    def carried_over_from(self, before: "ZoneState") -> "ZoneState":
        """For a new game, in which the same dice lie there. A throw just before it is offered."""
        throw = before.throw if before.throw and before.throw.unasked else None
        seen = replace(self, frame=before.frame, lying=before.lying, aliases=before.aliases)
        return replace(seen, throw=throw, now=before.now)

    def _rested(self, rest: Rest) -> "ZoneState":
        if self.aliases is None:
            return replace(self, aliases=_recognised(self.lying, rest.dice))._rested(rest)
        rest = self._as_known(rest)
        state = replace(self, frame=rest.frame, lying=rest.dice)
        if not rest.new or self.paused:
            return replace(state, throw=self.throw and self.throw.seen_again(rest))
        held, earlier = self.held, self.throw
        if earlier is None and Doubt.LATE in rest.doubts and (earlier := self.last_taken):
            held = {player: throw for player, throw in held.items() if throw is not earlier}
        # Dice that were undone, or that nobody wanted, are no part of the next throw.
        if earlier and not (rest.frame.photo or earlier.unasked or earlier.doubt is Doubt.UNDONE):
            throw = earlier.joined_by(rest)
        else:
            throw = Throw.of(rest)
        if self.overtaken_at is not None and rest.frame.time - self.overtaken_at < OVERTAKEN_FOR:
            throw = replace(throw, doubt=Doubt.EARLY)
        throw = replace(throw, complete=rest.frame.photo, ready_to_ask=rest.frame.photo)
        return replace(state, throw=throw, held=held, last_taken=None, overtaken_at=None)

    def _as_known(self, rest: Rest) -> Rest:
        """With the identities that its dice had before a restart."""
        aliases = self.aliases or {}
        dice = (replace(d, identity=aliases.get(d.identity, d.identity)) for d in rest.dice)
        return replace(rest, dice=tuple(dice))

    def _ticked(self, tick: Ticked) -> "ZoneState":
        state = replace(self, now=tick.now, activity=tick.activity)
        if (throw := self.throw) is None or throw.ready_to_ask:
            return state
        wait = 0 if tick.activity is Activity.STILL else HAND_WAIT
        waited = tick.now - throw.landed_at
        complete = throw.complete or waited >= (ROLLING_WAIT if tick.rolling_anywhere else wait)
        return state._with_throw(complete=complete, ready_to_ask=complete and waited >= SECOND_LOOK)

    def _restarted(self) -> "ZoneState":
        state = replace(self, aliases=None, last_taken=None, overtaken_at=None, paused=False)
        if self.throw is None:
            return state
        # The new clock may read less than the old one did, or far more.
        since = self.throw.landed_at + ROLLING_WAIT
        landings = tuple(each._replace(time=each.time - since) for each in self.throw.landings)
        return state._with_throw(landings=landings, complete=True, ready_to_ask=True)

    def _read_as_they_lie(self, event: ReadAsTheyLie) -> "ZoneState":
        if self.frame is None:
            return self
        throw = Throw(self.frame, self.lying, (Landing(self.now, event.dice),)).reopened(None)
        return replace(self, throw=replace(throw, confirmed=True, thrower=event.player))

    def _taken(self, event: Taken) -> "ZoneState":
        proposal, player = event.proposal, event.proposal.player
        dice = {slot.number: Counted(slot.rolled.face, slot.told) for slot in proposal.seen}
        released = self.held.get(player)
        state = replace(self, held={seat: t for seat, t in self.held.items() if seat != player})
        if player in self.zone.players:
            state = replace(state, rolls={**self.rolls, player: dice})
        if event.zone != self.zone:
            return replace(state, throw=self.throw and self.throw.without(dice))
        throw = proposal.as_throw()
        if event.step is not None:
            state = state._remember(event.step, _unanswered(throw).reopened(Doubt.UNDONE))
        if event.held:
            state = replace(state, held={**state.held, player: throw})
        elif event.step is not None:
            throw = replace(throw, amends=proposal.throw.amends or Played(event.step, proposal.ask))
        if released and released.number == throw.number:
            return replace(state, last_taken=throw if self.last_taken is released else None)
        stock = frozenset(each.identity for each in self.lying) - dice.keys()
        return replace(state, throw=None, last_taken=throw, stock=stock)

    def _refused(self, event: Refused) -> "ZoneState":
        if not event.held:
            return self._with_throw(refusal=event.text, complete=True, ready_to_ask=True)
        held = dict(self.held)
        throw = replace(held.pop(event.player).reopened(Doubt.EARLY), refusal=event.text)
        return replace(self, held=held, throw=self.throw or throw, last_taken=None)

    def _game_changed(self, event: GameChanged) -> "ZoneState":
        state, mine = self, event.entered & set(self.zone.players)
        if not event.movers.isdisjoint(self.zone.players):
            state = replace(state, last_taken=None)
        in_a_hand = any(not dice.keys() <= event.in_view for dice in self.rolls.values())
        if event.ended_a_reroll and (self.busy or (in_a_hand and len(self.zone.players) == 1)):
            state = replace(state, overtaken_at=self.now)
        for player in event.entered:
            state = state._entered_otherwise(player, event.step)
        asked, throw = event.questioned, state.throw
        if throw is None or (throw.amends and not mine):
            return state
        if asked is None or asked.player not in event.entered:
            if not mine and (asked is None or any(same_ask(asked, ask) for ask in event.asks)):
                return state
            # Perhaps the game has only now heard of a bought die, or of the true first roll.
            if asked and any((a.player, a.move) == (asked.player, asked.move) for a in event.asks):
                changed = all(not same_ask(asked, ask) for ask in event.asks)
                return replace(state, throw=throw.reopened(Doubt.EARLY)) if changed else state
        return replace(state._remember(event.step, throw), throw=None)

    def _entered_otherwise(self, player: int, step: int) -> "ZoneState":
        state = self._remember(step, self.held[player]) if player in self.held else self
        held = {seat: throw for seat, throw in self.held.items() if seat != player}
        # Of a roll that is undone and put right, the faces that were misread must stay known.
        put_right = self.throw is not None and self.throw.doubt is Doubt.UNDONE
        rolls = {seat: dice for seat, dice in self.rolls.items() if seat != player or put_right}
        return replace(state, held=held, rolls=rolls)

    def _undone(self, event: GameChanged) -> "ZoneState":
        back = [throw for step, throw in self.undoable if step in event.undone]
        left = tuple(each for each in self.undoable if each[0] not in event.undone)
        throw = self.throw
        if throw and throw.amends and throw.amends.step in event.undone:
            throw, back = replace(throw.reopened(Doubt.UNDONE), amends=None), []
        elif back and (throw is None or throw.doubt is Doubt.UNDONE):
            throw = back[-1].reopened(back[-1].doubt)
        elif throw and event.questioned not in event.asks:
            throw = throw.reopened(throw.doubt or Doubt.EARLY)
        undo_branch = frozenset().union(*(each.identities for each in back))
        held = {seat: t for seat, t in self.held.items() if t.identities.isdisjoint(undo_branch)}
        return replace(self, throw=throw, held=held, undoable=left, last_taken=None)

    def _remember(self, step: int, throw: Throw) -> "ZoneState":
        return replace(self, undoable=(*self.undoable, (step, throw))[-UNDOS_REMEMBERED:])

    def _with_throw(self, **changes: object) -> "ZoneState":
        return replace(self, throw=self.throw and replace(self.throw, **changes))  # type: ignore[arg-type]


def same_ask(one: ExpectedRoll, other: ExpectedRoll) -> bool:
    """Whether the game can take it yet makes no difference."""
    return replace(one, early=other.early, closes=other.closes) == other


def _answered(throw: Throw, answer: Told | SetApart | Accepted) -> Throw:
    if isinstance(answer, SetApart):
        return replace(throw, set_apart=throw.set_apart | {answer.slot})
    if isinstance(answer, Told):
        told, confirmed = {**throw.told, **answer.faces}, throw.confirmed or answer.confirms
        return replace(throw, told=told, confirmed=confirmed, refusal=None)
    if answer.separately and throw.amends:
        return replace(
            throw, landings=throw.landings[1:], amends=None, thrower=None, confirmed=True
        )
    return replace(throw, thrower=answer.player, confirmed=True, refusal=None)


def _unanswered(throw: Throw) -> Throw:
    """A wrong answer may be the reason for an undo, so every die is asked about again."""
    (landing,) = throw.landings
    left_out = (each for each in throw.dice if not throw.told.get(each.identity, True))
    dice = landing.dice | {each.identity for each in left_out if each.origin is Origin.NEW}
    return replace(throw, told={}, landings=(landing._replace(dice=dice),))


def _recognised(before: tuple[DieAtRest, ...], now: tuple[DieAtRest, ...]) -> dict[int, int]:
    """Dice that lie where one lay before the restart, and may show the same."""
    return {
        each.identity: was.identity
        for each in now
        for was in before
        if each.origin is not Origin.NEW
        and each.die.box.overlap(was.die.box) > 0.6
        and (each.die.face == was.die.face or not (each.die.sure and was.die.sure))
    }
