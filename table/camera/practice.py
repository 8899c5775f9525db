"""Tells the practice camera what to throw. It never tells the reader what came up."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from engine.refusals import IllegalMove
from engine.rolls import ExpectedRoll, Handful, Rolled
from engine.text import Text
from table.camera.pitches import same_ask
from table.camera.scorekeeper import Scorekeeper
from table.changes import Cause, Change
from vision.sources.practice import Practice, PracticeDie, Toss

ANY_DICE = (Handful(5),)


@dataclass(frozen=True)
class PracticeTurn:
    player: int
    label: Text
    possible: bool
    """The practice table has only six-sided dice, with pips or with our three symbols."""
    dice: tuple[tuple[int, Rolled], ...] = ()
    """For a re-roll: those to pick from, each after its identity."""


class PracticeHands:
    """A roll that must be made is thrown as soon as the game asks. Any other waits for a tap."""

    def __init__(self, practice: Practice, keeper: Scorekeeper) -> None:
        self._practice, self._keeper = practice, keeper
        self._awaited: dict[int, ExpectedRoll] = {}
        self._thrown_for: dict[int, ExpectedRoll] = {}

    def hear(self, change: Change) -> None:
        before, self._awaited = self._awaited, change.snapshot.awaited_rolls
        asks = change.snapshot.game.expected_rolls(change.snapshot.state)
        for player, ask in list(self._thrown_for.items()):
            if not any(same_ask(ask, other) for other in asks):
                # Dice that are still in the air must not answer the next question instead.
                self._keeper.pitches[player].muted = True
                del self._thrown_for[player]
        if change.cause not in (Cause.START, Cause.MOVE):
            return
        for player, ask in self._awaited.items():
            is_news = change.cause is Cause.START or ask != before.get(player)
            due = ask.handfuls and not ask.again and not ask.optional
            if is_news and due and player not in self._thrown_for and _drawable(ask):
                self._toss(ask, ())

    def turns(self) -> Iterator[PracticeTurn]:
        for ask in self._keeper.umpire.asks:
            if not ask.early:
                yield PracticeTurn(ask.player, ask.label, _drawable(ask), self._lying(ask))

    def throw(self, player: int, again: Collection[int]) -> None:
        ask = self._awaited.get(player)
        if ask is None or not _drawable(ask):
            raise IllegalMove(Text("The practice table has nothing to throw for this player now."))
        lying = {identity for identity, _ in self._lying(ask)}
        if lying and not lying & set(again):
            raise IllegalMove(Text("Tap the dice to throw again first."))
        self._toss(ask, lying & set(again))

    def _lying(self, ask: ExpectedRoll) -> tuple[tuple[int, Rolled], ...]:
        scored = self._keeper.owners.last_roll(ask.player) if ask.again else {}
        dice = sorted(self._keeper.pitches[ask.player].dice, key=lambda each: each.die.box)
        if not scored or len(dice) != ask.count:
            return ()
        return tuple(
            (each.identity, Rolled(scored.get(each.identity, each.die).face)) for each in dice
        )

    def _toss(self, ask: ExpectedRoll, again: Collection[int]) -> None:
        pitch = self._keeper.pitches[ask.player]
        pitch.muted, self._thrown_for[ask.player] = False, ask
        boxes = [each.die.box for each in pitch.dice if each.identity in again]
        self._practice.toss(Toss(ask.player, pitch.zone.area, () if boxes else _dice(ask), boxes))


def _dice(ask: ExpectedRoll) -> list[PracticeDie]:
    handfuls = ask.handfuls or ANY_DICE
    return [PracticeDie(each.sides, each.large) for each in handfuls for _ in range(each.count)]


def _drawable(ask: ExpectedRoll) -> bool:
    return all(die.drawable for die in _dice(ask))
