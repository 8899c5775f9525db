"""What the camera decided lately and why, for "Why was that (not) scored?". Kept in memory."""

import time
from collections import deque
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from dicekeeper.table.camera.scoring.attribution import NoRoll
from dicekeeper.table.camera.scoring.proposals import Proposal, Role, accounts
from dicekeeper.table.camera.scoring.throws import Throw
from dicekeeper.table.game.steps import Evidence, Step
from dicekeeper.vision.dice import Box
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.pictures import encode_jpeg
from dicekeeper.vision.settling import Doubt, Origin, Rest

KEPT = 100
PICTURE_SIDE = 960


class Outcome(StrEnum):
    SCORED = "scored"
    HELD = "held"
    ASKED = "asked"
    DISMISSED = "dismissed"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Mark:
    box: Box
    kind: str
    face: str
    role: Role
    sure: bool


@dataclass(frozen=True)
class Decision:
    number: int
    """That of its throw."""
    outcome: Outcome
    marks: tuple[Mark, ...]
    unread: tuple[Box, ...]
    doubts: tuple[Doubt, ...]
    size: tuple[int, int]
    frame_time: float
    time: float
    player: int | None = None
    step: tuple[str, int | None] | None = None
    """The game's id, and the step that the roll became."""
    wanted: int | None = None
    """How many dice the game asked for."""

    @classmethod
    def of_a_past_roll(cls, step: Step, evidence: Evidence) -> Self:
        """Its picture knows the dice in the roll, and no others."""
        seen = zip(evidence.boxes, step.dice, strict=False)
        marks = tuple(
            Mark(Box(*box), die.kind, die.face, Role.THROWN, True) for box, die in seen if box
        )
        return cls(0, Outcome.SCORED, marks, (), (), evidence.size, 0, step.time, min(step.players))


class Decisions:
    """One for each throw, which is the latest word on it."""

    def __init__(self) -> None:
        self.latest: tuple[Decision, ...] = ()
        """Newest first."""
        self._frames: deque[tuple[int, Frame]] = deque()
        self._jpegs: dict[int, bytes] = {}

    def note(
        self, outcome: Outcome, about: Proposal | NoRoll, step: tuple[str, int | None] | None = None
    ) -> None:
        throw, roll = about.throw, about if isinstance(about, Proposal) else None
        slots = {slot.number: slot for slot in roll.slots} if roll else {}
        marks = tuple(
            Mark(lying.die.box, lying.die.kind, slot.rolled.face, role, slot.sure)
            if (slot := slots.get(lying.identity))
            else Mark(lying.die.box, lying.die.kind, lying.die.face, role, lying.die.sure)
            for lying, role in about.accounts
        )
        doubts = roll.doubts if roll else throw.landings[-1].doubts
        decision = Decision(
            throw.number,
            outcome,
            marks,
            throw.unread,
            tuple(doubt for doubt in Doubt if doubt in doubts),
            throw.frame.size,
            throw.frame.time,
            time.time(),
            roll.player if roll else None,
            step,
            roll.ask.count if roll else None,
        )
        before = self.numbered(throw.number)
        if before is None or replace(before, time=decision.time) != decision:
            self.latest = (decision, *(each for each in self.latest if each is not before))[:KEPT]
            self._frames.append((throw.number, throw.frame))

    def note_moved(self, rest: Rest) -> None:
        """Dice that were only sorted or bumped make no throw, and someone may wonder why."""
        if any(each.origin is Origin.MOVED for each in rest.dice):
            throw = Throw.of(rest)
            self.note(Outcome.IGNORED, NoRoll(throw, accounts(throw, (), (), Role.NOT_THROWN)))

    def store_pictures(self) -> None:
        """Apart from `note`, so that a move never waits for it."""
        while self._frames:
            number, frame = self._frames.popleft()
            jpeg, kept = encode_jpeg(frame.image, longest_side=PICTURE_SIDE), self.latest
            self._jpegs = {d.number: self._jpegs[d.number] for d in kept if d.number in self._jpegs}
            self._jpegs[number] = jpeg

    def numbered(self, number: int) -> Decision | None:
        return next((each for each in self.latest if each.number == number), None)

    def of_step(self, game: str, step: int) -> Decision | None:
        return next((each for each in self.latest if each.step == (game, step)), None)

    def picture(self, number: int) -> bytes | None:
        return self._jpegs.get(number)
