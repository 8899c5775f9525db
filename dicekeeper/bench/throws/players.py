"""People who know what they threw. They answer questions, put errors right, and keep count."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple, TypeAlias

from dicekeeper.engine.record import Record
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.rolls import Rolled
from dicekeeper.table.camera.pipeline import Pipeline
from dicekeeper.table.camera.scoring.proposals import Slot
from dicekeeper.table.camera.scoring.session import CameraSession, Question
from dicekeeper.table.camera.scoring.zone_state import Dismissed, Refused, ZoneState
from dicekeeper.table.camera.settings import CameraSettings
from dicekeeper.table.camera.stored import PlayStore
from dicekeeper.table.camera.zones import zones_for
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Source, Step
from dicekeeper.table.table import Table
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.reading import Viewpoint
from dicekeeper.vision.settling import Doubt, RestDetector
from dicekeeper.vision.sources import Kind


class TrueDie(NamedTuple):
    face: str
    centre: tuple[float, float]
    """In the picture."""


Thrown: TypeAlias = Mapping[int, Sequence[TrueDie]]
"""For each player who threw, all the dice of their roll."""


@dataclass
class Tally:
    throws: int = 0
    """Without re-rolls that landed the same, which change no score."""
    hands_free: int = 0
    asked: int = 0
    questions: int = 0
    """Every tap that the camera asked for. One answer for dice that look alike is one."""
    wrong_answers: int = 0
    silently_wrong: int = 0
    """Dice, with those of a throw that was missed."""
    twice: int = 0
    false_rolls: int = 0
    needless_questions: int = 0
    landed_the_same: int = 0
    same_pointed_out: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def share_with_no_tap(self) -> float:
        return 100 * self.hands_free / max(1, self.throws)


class Players:
    """They play the table's game. `errs` says, for each answer in turn, whether it is wrong."""

    def __init__(self, table: Table, errs: Iterator[bool] | None = None) -> None:
        self.table, self.tally = table, Tally()
        self._errs = errs or iter(())
        self.viewpoint = Viewpoint()
        self._before = self.game
        self._pipeline: Pipeline
        self._start()

    @property
    def game(self) -> Snapshot:
        assert self.table.current is not None
        return self.table.current

    @property
    def session(self) -> CameraSession:
        return self._pipeline.session

    def restart(self) -> None:
        self._store.save(self.session.zones, self.game)
        self.session.close()
        self.viewpoint = Viewpoint()
        self._start()

    def begin_a_new_game(self, record: Record) -> None:
        """As the camera's thread does it: what is known of the dice and the tilt stays."""
        before = self._pipeline
        before.session.close()
        self._before, self.tally = self.table.start(record), Tally()
        zones = [ZoneState(each.zone).carried_over_from(each) for each in before.session.zones]
        self._pipeline = Pipeline(before.rest_detector, CameraSession(self.table, zones))

    def buy(self, player: int, item: str) -> bool:
        """If the shop is open, and they can pay."""
        move = self.game.game.parse_move({"type": "buy", "player": player, "item": item})
        try:
            self.table.play(self.game.id, move)
        except IllegalMove:
            return False
        return True

    def see(self, frame: Frame) -> None:
        self._pipeline.see(frame, self.table.dice_sets.reader())

    def begin(self) -> None:
        """Whatever the game does from here on is the camera's doing."""
        self.session.catch_up()
        self._before = self.game

    def have_heard_about(self, players: Sequence[int]) -> bool:
        heard = {p for step in self.steps() if step.dice for p in step.players}
        return set(players) <= heard | set(self.session.held)

    def answer(self, thrown: Thrown) -> dict[int, Question]:
        """Gives the first question that each thrower was asked."""
        asked: dict[int, Question] = {}
        while question := next(iter(self.session.questions), None):
            player = question.proposal.player
            settled = self.have_heard_about([player]) and not question.proposal.throw.amends
            self.tally.questions += not question.proposal.changes_nothing
            if player in thrown and not settled:
                asked.setdefault(player, question)
                self._tap(question, thrown[player])
            else:
                self.tally.needless_questions += 1
                self.session.dismiss(question.number)
        for throw in self.session.unasked:
            self.session.dismiss(throw.number)
        return asked

    def undo_and_answer_again(self, thrown: Thrown) -> None:
        """Truthfully. These taps are the players' own fault, and are not counted."""
        counted, self._errs, errs = replace(self.tally), iter(()), self._errs
        self.take_back()
        self.answer(thrown)
        self.tally, self._errs = counted, errs

    def compare_with(self, thrown: Thrown, asked: Mapping[int, Question]) -> bool:
        """Whether the game has just the rolls that were thrown."""
        seats = range(len(self.game.game.players))
        return all([self._count(seat, thrown.get(seat), asked.get(seat)) for seat in seats])  # noqa: C419

    def take_back(self) -> None:
        while self.game.step.number != self._before.step.number:
            self.table.undo(self.game.id)
        self.session.catch_up()

    def enter_by_hand(self, thrown: Thrown) -> None:
        self.take_back()
        for player in thrown:
            for ask in self.game.game.expected_rolls(self.game.state):
                if ask.player == player and ask.closes:
                    self.table.play(self.game.id, ask.closes)
        for player, dice in thrown.items():
            self.table.roll(self.game.id, player, [Rolled(die.face) for die in dice])
        self.session.catch_up()
        for zone, state in enumerate(self.session.zones):
            for player in state.held:
                self.session.send(zone, Refused(player, None, held=True))
        self.session.send(None, Dismissed())

    def steps(self) -> list[Step]:
        """The camera's since `begin`, oldest first."""
        if self.game.version == self._before.version:
            return []
        steps = reversed(self.table.log(self.game.id, limit=10))
        return [s for s in steps if s.number > self._before.version and s.source is Source.CAMERA]

    def _start(self) -> None:
        self._store = PlayStore(self.table)
        zones = zones_for(self.game.game, CameraSettings(), Kind.WEBCAM, upright=False)
        rest_detector = RestDetector(
            self.table.dice_sets.reader(), [z.area for z in zones], self.viewpoint
        )
        session = CameraSession(self.table, self._store.zones(zones, self.game))
        self._pipeline = Pipeline(rest_detector, session)

    def _count(self, player: int, dice: Sequence[TrueDie] | None, asked: Question | None) -> bool:
        tally, held = self.tally, player in self.session.held
        steps = [step for step in self.steps() if player in step.players]
        rolls = [step.dice for step in steps if step.dice]
        if dice is None:
            tally.false_rolls += bool(steps or held)
            return not (steps or held)
        truth, before = Counter(die.face for die in dice), self._before.awaited_rolls.get(player)
        same = before is not None and truth == Counter(die.face for die in before.lying)
        if same:
            tally.landed_the_same += 1
            tally.same_pointed_out += bool(asked and asked.doubt is Doubt.SAME)
        else:
            tally.throws += 1
            tally.hands_free += bool(rolls or held) and not asked
            tally.asked += bool(asked)
        scored = Counter(die.face for die in rolls[0]) if rolls else Counter()
        if rolls or not (same or held or asked):
            tally.silently_wrong += max((scored - truth).total(), (truth - scored).total())
        tally.twice += len(rolls) > 1
        return len(rolls) == 1 and scored == truth

    def _tap(self, question: Question, dice: Sequence[TrueDie]) -> None:
        """One tap, on what the question asks. Nobody checks the dice that it is sure of."""
        session, number, proposal = self.session, question.number, question.proposal
        faces = _true_faces(proposal.slots, dice)
        may_leave_out = proposal.surplus or proposal.ask.count is None
        strangers = [slot for slot in proposal.slots if faces[slot.number] is None]
        group = next((each for each in question.groups if not each[0].sure), [])
        odd = [slot for slot in group if faces[slot.number] != faces[group[0].number]]
        if question.refusal:
            session.dismiss(number)
        elif strangers and (may_leave_out or not strangers[0].sure):
            session.tell(number, strangers[0].number, None)
        elif odd:
            session.set_apart(number, odd[0].number)
        elif group and (face := faces[group[0].number]):
            if next(self._errs, False):
                self.tally.wrong_answers += 1
                face = next(other for other in group[0].choices if other != face)
            session.tell(number, group[0].number, face)
        else:
            session.accept(number, proposal.player)


def _true_faces(slots: Sequence[Slot], dice: Sequence[TrueDie]) -> dict[int, str | None]:
    """None for a slot that is no die of this roll."""
    left, faces = list(dice), {}
    for slot in slots:
        here = [die for die in left if slot.die is None or slot.die.box.holds(die.centre)]
        if slot.die and here:
            centre = complex(*slot.die.box.centre)
            here.sort(key=lambda die: abs(complex(*die.centre) - centre))
        elif slot.told:
            here = [die for die in here if die.face == slot.rolled.face]
        faces[slot.number] = here[0].face if here else None
        left = [die for die in left if not here or die is not here[0]]
    return faces
