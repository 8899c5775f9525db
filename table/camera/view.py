"""All that pages show of the camera, as one value that is replaced when any of it changes."""

from dataclasses import dataclass
from enum import StrEnum

from engine.text import Text
from table.camera.practice import PracticeTurn
from table.camera.questions import Question, Unasked, too_late
from table.camera.trackers import Disagreement
from table.camera.zones import Zone
from vision.dice import Die
from vision.quality import Flaw
from vision.sources import Kind, Trouble

TOPIC = "camera"


class Status(StrEnum):
    OFF = "off"
    OPENING = "opening"
    OFFLINE = "offline"
    ENDED = "ended"
    WAITING = "waiting"
    ROLLING = "rolling"
    READING = "reading"
    NEEDS_A_LOOK = "needs-a-look"


@dataclass(frozen=True)
class View:
    status: Status = Status.OFF
    kind: Kind | None = None
    name: str = ""
    trouble: Trouble | None = None
    fault: Text | None = None
    """Why nothing can be read, though the camera itself may work."""
    size: tuple[int, int] | None = None
    rate: int | None = None
    zones: tuple[Zone, ...] = ()
    dice: tuple[Die, ...] = ()
    flaws: tuple[Flaw, ...] = ()
    testing: bool = False
    awaited: tuple[int, ...] = ()
    """Those who may throw. In a shared tray, the first of them is next."""
    held: tuple[int, ...] = ()
    questions: tuple[Question, ...] = ()
    unasked: tuple[Unasked, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    practice: tuple[PracticeTurn, ...] = ()

    def question(self, number: int) -> Question:
        for question in self.questions:
            if question.number == number:
                return question
        raise too_late()

    def concerned_by(self, number: int) -> tuple[int, ...]:
        """The players of a question, or of a throw that nobody asked for."""
        for throw in self.unasked:
            if throw.number == number:
                return throw.players
        return (self.question(number).proposal.player,)

    @property
    def shared_tray(self) -> bool:
        return any(len(zone.players) > 1 for zone in self.zones)
