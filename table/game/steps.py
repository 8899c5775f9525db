"""A game is a tree of steps. Undo and correction move to another branch, and destroy nothing."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any

from dicekeeper.engine.events import Event
from dicekeeper.engine.game import AnyGame, Outcome
from dicekeeper.engine.moves import Move
from dicekeeper.engine.record import MAX_MOVES
from dicekeeper.engine.rolls import Rolled
from dicekeeper.engine.text import Text
from dicekeeper.table.refusals import TooLarge


class Source(StrEnum):
    """Where a move came from."""

    HAND = "hand"
    CAMERA = "camera"
    PHOTO = "photo"
    PRACTICE = "practice"
    SCREEN = "screen"
    COMPUTER = "computer"
    IMPORT = "import"


@dataclass(frozen=True)
class DieNote:
    """What learning has to know about one die in a roll's picture."""

    sure: bool = True
    usable: bool = True
    """As an example. A cocked die is not."""
    stands_in: bool = False
    """It seems to stand in for a die of the game's own, as a pip die does in Dice Fights."""
    lean: tuple[float, float] | None = None
    """Of the face that was read."""
    teaches: str | None = None
    """The face that it is an example of, unless the roll is undone or corrected."""


@dataclass(frozen=True)
class Evidence:
    """The picture of a roll, with the place and the reading of each die in the roll's order."""

    picture: str
    size: tuple[int, int]
    boxes: tuple[tuple[int, int, int, int] | None, ...]
    """None for a die that was entered by hand."""
    faces: tuple[str, ...]
    notes: tuple[DieNote, ...] = ()


@dataclass(frozen=True)
class Step:
    """One tap or one throw, which is undone as one."""

    number: int
    """The version that the game reached with it. Step 0 is the start, and has no moves."""
    parent: int | None
    length: int
    """How many moves lead here, its own included."""
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    source: Source
    time: float
    secret: bool = False
    """It made a choice that the others could not yet see."""
    evidence: Evidence | None = None
    replaces: int | None = None
    """For a correction, the step that the game stood at before it."""

    @property
    def picture(self) -> str | None:
        return self.evidence.picture if self.evidence else None

    @property
    def players(self) -> frozenset[int]:
        """Who made it. A correction has no moves, and belongs to the owner of the dice."""
        movers = frozenset(move.player for move in self.moves)
        return movers or frozenset(each.player for each in self.events if each.player is not None)

    @property
    def dice(self) -> tuple[Rolled, ...]:
        return next((event.dice for event in self.events if event.dice), ())


@dataclass(frozen=True)
class Position:
    """A step, and the state that it led to."""

    step: Step
    state: Any


def opening(game: AnyGame) -> Position:
    return Position(Step(0, None, 0, (), (), Source.HAND, time.time()), game.start())


class Branch:
    """New steps from some point of a game, before any of them is stored."""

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
        """With `chance`, random results that a move leaves out are filled in."""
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
