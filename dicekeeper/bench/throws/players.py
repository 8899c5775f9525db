"""People who know what they threw. They answer questions, put errors right, and keep count."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import TypeAlias

from engine.record import read_record
from engine.rolls import Rolled
from table.camera import questions
from table.camera.choosing import Doubt
from table.camera.follower import Follower, Lookout
from table.camera.settings import CameraSettings
from table.camera.zones import zones_for
from table.snapshot import Snapshot
from table.steps import Source, Step
from table.table import Table
from vision.frames import Frame
from vision.practice import Piece
from vision.settling import Reader
from vision.sources import Kind

Thrown: TypeAlias = Mapping[int, Sequence[Piece]]
"""For each player who threw, all their dice."""

_ENDLESS_DUEL = {"game": "dice-fights", "players": ["Ana", "Bo"], "rules": {"life": 999}}


@dataclass
class Tally:
    throws: int = 0
    """Without re-rolls that landed the same, which change no score."""
    hands_free: int = 0
    asked: int = 0
    missed: int = 0
    silently_wrong: int = 0
    twice: int = 0
    false_rolls: int = 0
    needless_questions: int = 0
    landed_the_same: int = 0
    same_pointed_out: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))


class Players:
    def __init__(self, table: Table, reader: Reader, tally: Tally) -> None:
        self.table, self._reader, self._tally = table, reader, tally
        self._before = table.start(read_record(_ENDLESS_DUEL))
        zones = zones_for(self._before.game, CameraSettings(), Kind.WEBCAM, upright=False)
        self._follower = Follower(table, self._before, Lookout(zones, reader))

    @property
    def game(self) -> Snapshot:
        assert self.table.current is not None
        return self.table.current

    def see(self, frame: Frame) -> None:
        self._follower.catch_up(self._follower.look(frame, self._reader))

    def begin(self) -> None:
        """Whatever the game does from here on is the camera's doing."""
        self._before = self.game

    def have_heard_about(self, thrown: Thrown) -> bool:
        keeper = self._follower.keeper
        heard = {p for step in self._steps() if step.dice for p in step.players} | set(keeper.held)
        return thrown.keys() <= heard

    def take_stock(self, thrown: Thrown) -> None:
        keeper, tally = self._follower.keeper, self._tally
        untapped = {p for step in self._steps() if step.dice for p in step.players}
        untapped |= set(keeper.held)
        asked = {each.proposal.player: each for each in questions.questions(keeper)}
        for player, question in asked.items():
            if player in thrown and player not in untapped:
                self._answer(question, thrown[player])
            else:
                tally.needless_questions += 1
                questions.pitch_of(keeper, question.number).close()
        for throw in list(questions.unasked(keeper)):
            questions.pitch_of(keeper, throw.number).close()
        right = [self._count(p, thrown.get(p), p in untapped, asked.get(p)) for p in (0, 1)]
        if not all(right):
            self._enter_by_hand(thrown)

    def _count(
        self,
        player: int,
        dice: Sequence[Piece] | None,
        untapped: bool,
        question: questions.Question | None,
    ) -> bool:
        tally = self._tally
        steps = [step for step in self._steps() if player in step.players]
        held = self._follower.keeper.held.get(player)
        rolls = [step.dice for step in steps if step.dice] + ([held.proposal.dice] if held else [])
        if dice is None:
            tally.false_rolls += bool(steps or held)
            return not (steps or held)
        truth = Counter(piece.face for piece in dice)
        wrong = (Counter(die.face for die in rolls[0]) - truth).total() if rolls else 0
        tally.silently_wrong += wrong
        tally.twice += len(rolls) > 1
        before = self._before.awaited_rolls.get(player)
        if before and truth == Counter(die.face for die in before.lying):
            tally.landed_the_same += 1
            tally.same_pointed_out += bool(question and question.proposal.doubt is Doubt.SAME)
        else:
            tally.throws += 1
            tally.hands_free += untapped
            tally.asked += bool(rolls) and not untapped
            tally.missed += not rolls
        return len(rolls) == 1 and not wrong and not held

    def _answer(self, question: questions.Question, dice: Sequence[Piece]) -> None:
        keeper, number, left = self._follower.keeper, question.number, list(dice)
        for slot in question.proposal.slots:
            box = slot.die.box if slot.die else None
            here = [p for p in left if box is None or (p.place and box.holds(p.place[:2]))]
            if here:
                left.remove(here[0])
            if not here or not slot.sure:
                questions.tell(keeper, number, slot.number, here[0].face if here else None)
        questions.pitch_of(keeper, number).case.vouched_for = True
        self._follower.catch_up()

    def _enter_by_hand(self, thrown: Thrown) -> None:
        table, game = self.table, self._before.id
        while self.game.step.number != self._before.step.number:
            table.undo(game)
        for player in thrown:
            for ask in self.game.game.expected_rolls(self.game.state):
                if ask.player == player and ask.closes:
                    table.play(game, ask.closes)
        for player, dice in thrown.items():
            table.roll(game, player, [Rolled(piece.face) for piece in dice])
        self._follower.catch_up()
        self._follower.keeper.held.clear()
        for pitch in self._follower.keeper.pitches:
            pitch.close()

    def _steps(self) -> list[Step]:
        """Oldest first."""
        if self.game.version == self._before.version:
            return []
        steps = reversed(self.table.log(self.game.id, limit=10))
        return [s for s in steps if s.number > self._before.version and s.source is Source.CAMERA]
