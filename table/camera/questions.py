"""What the camera asks the players, and what their taps do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.data import quoted
from engine.refusals import IllegalMove
from engine.text import Text
from table.camera.pitches import Case, Pitch
from table.camera.proposals import Proposal, Slot
from table.camera.scorekeeper import Scorekeeper
from table.refusals import Stale
from vision.settling import Arrival, Throw


@dataclass(frozen=True)
class Question:
    number: int
    proposal: Proposal
    rivals: tuple[int, ...] = ()
    refusal: Text | None = None

    def slot(self, number: int) -> Slot:
        for slot in self.proposal.slots:
            if slot.number == number:
                return slot
        raise too_late()


@dataclass(frozen=True)
class Unasked:
    """A throw that the game has no use for, such as a second re-roll."""

    number: int
    players: tuple[int, ...]


def questions(keeper: Scorekeeper) -> Iterator[Question]:
    """Not before the dice have had their second look: most doubts pass by themselves."""
    for pitch in keeper.pitches:
        case = pitch.case
        if case.proposal and pitch.throw and pitch.throw.final:
            yield Question(case.number, case.proposal, case.rivals, case.refusal)


def unasked(keeper: Scorekeeper) -> Iterator[Unasked]:
    umpire = keeper.umpire
    if keeper.snapshot is None or not keeper.snapshot.waiting:
        return
    for pitch in keeper.pitches:
        throw, players = pitch.throw, pitch.zone.players
        if throw and throw.final and players and not umpire.asks_at(pitch):
            dice = umpire.in_play(throw.fresh)
            if any(each.arrival is Arrival.ROLLED for each in dice):
                yield Unasked(pitch.case.number, players)


def question_numbered(keeper: Scorekeeper, number: int) -> Question:
    for question in questions(keeper):
        if question.number == number:
            return question
    raise too_late()


def tell(keeper: Scorekeeper, number: int, slot: int, face: str | None) -> None:
    """With no face, the die is not part of the roll."""
    question, case = question_numbered(keeper, number), pitch_of(keeper, number).case
    choices = question.slot(slot).choices
    if face not in choices and (face is not None or slot < 0):
        raise IllegalMove(
            Text(
                "“{face}” is not a face of these dice. They show {faces}.",
                face=quoted(face),
                faces=choices,
            )
        )
    case.told[slot], case.refusal = face, None
    case.vouched_for = case.vouched_for or not (question.proposal.doubt and question.rivals)


def accept(keeper: Scorekeeper, number: int, player: int) -> None:
    """The dice that were seen are right as they are shown, and are this player's roll."""
    question, case = question_numbered(keeper, number), pitch_of(keeper, number).case
    if player not in (question.proposal.player, *question.rivals):
        raise too_late()
    case.thrower, case.vouched_for, case.refusal = player, True, None
    if player == question.proposal.player:
        unsure = (slot for slot in question.proposal.slots if slot.die and not slot.sure)
        case.told |= {slot.number: slot.rolled.face for slot in unsure}


def read_as_they_lie(keeper: Scorekeeper, player: int) -> None:
    """For dice that the camera did not see being thrown."""
    umpire = keeper.umpire
    if all(ask.player != player for ask in umpire.asks):
        raise too_late()
    pitch = next(each for each in keeper.pitches if player in each.zone.players)
    lying = umpire.in_play(pitch.dice)
    dice = [each for each in lying if not keeper.owners.is_stock(each)] or lying
    if not dice or pitch.rest is None:
        raise IllegalMove(Text("The camera sees no dice there. Put them inside the zone."))
    time = pitch.rest.frame.time
    fresh = tuple(replace(each, arrival=Arrival.ROLLED, arrived_at=time) for each in dice)
    pitch.reopen(
        Throw(pitch.rest.frame, lying, fresh, final=True), Case(vouched_for=True, thrower=player)
    )


def pitch_of(keeper: Scorekeeper, number: int) -> Pitch:
    for pitch in keeper.pitches:
        if pitch.throw and pitch.case.number == number:
            return pitch
    raise too_late()


def too_late() -> Stale:
    return Stale(Text("The dice or the game have moved on, so nothing was changed. Look again."))
