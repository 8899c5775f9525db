"""All that pages show of the camera, as one value that is replaced when any of it changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from dicekeeper.engine.text import Text
from dicekeeper.table.camera.pipeline import Pipeline
from dicekeeper.table.camera.practice import PracticeTurn
from dicekeeper.table.camera.scoring.decisions import Decision
from dicekeeper.table.camera.scoring.session import Question, Unasked, too_late
from dicekeeper.table.camera.scoring.trackers import Disagreement, disagreements
from dicekeeper.table.camera.zones import Zone
from dicekeeper.vision.dice import Die
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.quality import Flaw, flaws
from dicekeeper.vision.reading import Viewpoint
from dicekeeper.vision.settling import Activity, Pose
from dicekeeper.vision.sources import Feed, Kind, Trouble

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
    """Where the picture now shows them."""
    tilt: int | None = None
    mirrored: bool = False
    lost: bool = False
    """The camera was turned too far to follow, so nothing is scored."""
    tap_waits: bool = False
    recording: bool = False
    decision: Decision | None = None
    """The latest."""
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

    def with_source(self, feed: Feed) -> "View":
        frame, rate = feed.newest, feed.rate if feed.source.kind.live else None
        steady = rate and self.rate and 0.85 < rate / self.rate < 1.15
        return replace(
            self,
            trouble=feed.trouble,
            size=frame.size if frame else None,
            rate=self.rate if steady or rate is None else round(rate),
        )

    def with_viewpoint(self, viewpoint: Viewpoint) -> "View":
        tilt = None if viewpoint.tilt is None else round(viewpoint.tilt)
        return replace(self, tilt=tilt, mirrored=viewpoint.mirrored)

    def with_flaws_of(self, frame: Frame, dice: Sequence[Die]) -> "View":
        return replace(self, flaws=flaws(frame.image, [die.box for die in dice]))

    def with_play(self, feed: Feed, pipeline: Pipeline, *, trackers: bool) -> "View":
        """Boxes that only tremble leave it as it is."""
        session, dice = pipeline.session, pipeline.rest_detector.dice
        asked, game = session.questions, session.snapshot
        status = Status.NEEDS_A_LOOK if asked or pipeline.lost else _activity(pipeline)
        zones = _zones_in_the_picture(pipeline, self.size)
        return replace(
            self,
            status=_source_status(feed) or status,
            zones=self.zones if _lie_alike(zones, self.zones) else zones,
            dice=self.dice if _look_alike(dice, self.dice) else dice,
            lost=pipeline.lost,
            awaited=tuple(ask.player for ask in session.asks),
            held=session.held,
            questions=asked,
            unasked=session.unasked,
            disagreements=tuple(disagreements(game, session.zones)) if game and trackers else (),
            decision=next(iter(session.decisions.latest), None),
            tap_waits=bool(session.taps_waiting),
        )


def _source_status(feed: Feed) -> Status | None:
    if feed.trouble:
        return Status.OFFLINE
    if feed.ended:
        return Status.ENDED
    return None if feed.opened else Status.OPENING


def _activity(pipeline: Pipeline) -> Status:
    zones = [state for state in pipeline.session.zones if state.zone.players]
    activities = {state.activity for state in zones}
    if Activity.ROLLING in activities:
        return Status.ROLLING
    if Activity.READING in activities or any(z.throw and not z.throw.ready_to_ask for z in zones):
        return Status.READING
    return Status.ROLLING if activities - {Activity.STILL} else Status.WAITING


def _zones_in_the_picture(pipeline: Pipeline, size: tuple[int, int] | None) -> tuple[Zone, ...]:
    pose, zones = pipeline.rest_detector.pose, (state.zone for state in pipeline.session.zones)
    if size is None or pose == Pose() or pipeline.lost:
        return tuple(zones)
    return tuple(replace(zone, area=zone.area.as_seen(pose, size)) for zone in zones)


def _lie_alike(zones: Sequence[Zone], others: Sequence[Zone]) -> bool:
    return [zone.players for zone in zones] == [other.players for other in others] and all(
        abs(edge - other_edge) < 0.008
        for zone, other in zip(zones, others, strict=True)
        for edge, other_edge in zip(zone.area, other.area, strict=True)
    )


def _look_alike(dice: Sequence[Die], others: Sequence[Die]) -> bool:
    return len(dice) == len(others) and all(
        (die.face, die.sure) == (other.face, other.sure) and die.box.overlap(other.box) > 0.7
        for die, other in zip(dice, others, strict=True)
    )
