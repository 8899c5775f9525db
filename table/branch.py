"""Growing new steps from some point of a game, before any of them is stored."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engine.events import Event
from engine.game import AnyGame, Outcome
from engine.moves import Move
from engine.record import MAX_MOVES
from engine.text import Text
from table.refusals import TooLarge
from table.steps import Evidence, Position, Source, Step


def opening(game: AnyGame) -> Position:
    return Position(Step(0, None, 0, (), (), Source.HAND, time.time()), game.start())


class Branch:
    def __init__(self, game: AnyGame, root: Position, version: int) -> None:
        self.game = game
        self.tip = root
        self.grown: list[Position] = []
        self._version = version

    def play(
        self,
        moves: Sequence[Move],
        source: Source,
        chance: Random | None = None,
        evidence: Evidence | None = None,
    ) -> None:
        """Live moves come with `chance`, to fill in what they leave to luck."""
        outcome, played = Outcome(self.tip.state), []
        for move in moves:
            played.append(self.game.with_chance(outcome.state, move, chance) if chance else move)
            outcome = outcome.then(self.game.apply(outcome.state, played[-1]))
        self.add(outcome.state, played, outcome.events, source, evidence)

    def repeat(self, step: Step, moves: Sequence[Move]) -> None:
        """Plays an old step again, keeping its time and its picture."""
        self.play(moves, step.source, evidence=step.evidence)
        self._amend(time=step.time, events=self.tip.step.events if step.moves else step.events)

    def note(self, event: Event, replaces: int) -> None:
        self.add(self.tip.state, (), (event,), Source.HAND)
        self._amend(replaces=replaces)

    def add(
        self,
        state: Any,
        moves: Sequence[Move],
        events: tuple[Event, ...],
        source: Source,
        evidence: Evidence | None = None,
    ) -> None:
        length = self.tip.step.length + len(moves)
        if length > MAX_MOVES:
            raise TooLarge(Text("A game holds {limit} moves. Start a new one.", limit=MAX_MOVES))
        step = Step(
            number=self._version + len(self.grown) + 1,
            parent=self.tip.step.number,
            length=length,
            moves=tuple(moves),
            events=events,
            source=source,
            time=time.time(),
            secret=self.game.secrets(state) > self.game.secrets(self.tip.state),
            evidence=evidence,
        )
        self.tip = Position(step, state)
        self.grown.append(self.tip)

    def _amend(self, **details: Any) -> None:
        self.tip = self.grown[-1] = replace(self.tip, step=replace(self.tip.step, **details))
