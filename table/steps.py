"""A game is a tree of steps. Undo and correction move to another branch, and destroy nothing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engine.events import Event
from engine.moves import Move
from engine.rolls import Rolled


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
    """The face that it is an example of, for as long as the roll stands."""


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
