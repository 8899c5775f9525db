"""Asking for dice, and taking a throw: freely, or toward the notation that was asked for."""

from collections.abc import Sequence
from dataclasses import replace

from dicekeeper.engine.events import ROLL, Event
from dicekeeper.engine.free_roll import counters, words
from dicekeeper.engine.free_roll.moves import Roll
from dicekeeper.engine.free_roll.notation import scoring, throws
from dicekeeper.engine.free_roll.notation.formula import Formula, likely_kind
from dicekeeper.engine.free_roll.notation.parser import parse_notation
from dicekeeper.engine.free_roll.state import Request, Result, State, Thrown
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.refusals import Malformed
from dicekeeper.engine.rolls import TENS, TENS_DIE, ExpectedRoll, Rolled
from dicekeeper.engine.text import Text

RECENT_NOTATIONS = 6


def nothing_thrown(formula: Formula) -> Thrown:
    return ((),) * len(formula.pools)


def due(request: Request) -> tuple[throws.Due, ...]:
    return throws.due(parse_notation(request.notation), request.thrown)


def prompt(request: Request | None) -> Text:
    if request is None:
        return Text("Throw any dice")
    wanted = due(request)
    dice = throws.spelled(throws.kinds_of(wanted))
    if throws.tens_due(wanted, request.thrown):
        return Text("Throw {dice} with a tens die. Without one, the d10 gives the tens", dice=dice)
    if any(each.pool.die.throws == 2 for each in wanted):
        return Text("Throw {dice}: the d10 gives the units", dice=dice)
    if any(request.thrown):
        return Text("Throw {dice} more for {notation}", dice=dice, notation=request.notation)
    if dice == str(parse_notation(request.notation)):
        return Text("Throw {dice}", dice=dice)
    return Text("Throw {dice} for {notation}", dice=dice, notation=request.notation)


def expected(state: State, player: int) -> ExpectedRoll:
    request = state.players[player].request
    if request is None:
        return ExpectedRoll(player, "roll", (), prompt(request))
    wanted = due(request)
    others = throws.with_a_tens_die(wanted, request.thrown)
    return ExpectedRoll(
        player, "roll", throws.handfuls(wanted), prompt(request), alternatives=others
    )


def ask(state: State, player: int, name: Text, request: Request) -> Outcome[State]:
    others = (notation for notation in state.recent if notation != request.notation)
    state = replace(state, recent=(request.notation, *others)[:RECENT_NOTATIONS])
    text = Text("{name} is to roll {notation}.", name=name, notation=request.notation)
    after = state.with_seat(player, replace(state.players[player], request=request))
    return Outcome(after, (Event("ask", text, player, figures={"notation": request.notation}),))


def cancel(state: State, player: int, name: Text) -> Outcome[State]:
    text = Text("{name} may throw any dice again.", name=name)
    after = state.with_seat(player, replace(state.players[player], request=None))
    return Outcome(after, (Event("cancel", text, player),))


def roll(state: State, names: Sequence[Text], move: Roll) -> Outcome[State]:
    player, seat = move.player, state.players[move.player]
    request, name = seat.request, names[player]
    dice = _dice_of(move, request)
    if request is None:
        result = scoring.free_result(dice)
        return _rolled(state, player, dice, result, words.free_throw(name, result))

    formula = parse_notation(request.notation)
    thrown = throws.with_throw(due(request), request.thrown, dice)
    if throws.due(formula, thrown):
        after = state.with_seat(player, replace(seat, request=replace(request, thrown=thrown)))
        text = Text("{name} begins {notation}.", name=name, notation=request.notation)
        if any(request.thrown):
            text = Text("{name} goes on with {notation}.", name=name, notation=request.notation)
        return Outcome(after, (Event(ROLL, text, player, dice),))

    again = replace(request, thrown=nothing_thrown(formula)) if request.repeat else None
    state = state.with_seat(player, replace(seat, request=again))
    result = scoring.result(formula, thrown)
    text = words.formula_throw(name, formula, thrown, result)
    outcome = _rolled(state, player, dice, result, text)
    if feeds := request.feeds:
        fed = counters.change(outcome.state, names[feeds.owner], feeds, result.total or 0)
        return outcome.then(fed)
    return outcome


def _dice_of(move: Roll, request: Request | None) -> tuple[Rolled, ...]:
    if move.kinds is not None and len(move.kinds) != len(move.faces):
        raise Malformed(Text("Give one of “kinds” for each of “faces”, or leave them out."))
    return tuple(map(Rolled, move.faces, move.kinds or _kinds_meant(move.faces, request)))


def _kinds_meant(faces: Sequence[str], request: Request | None) -> list[str]:
    """Of faces that were typed alone. For a d100 they may have a tens die among them."""
    asked = throws.kinds_of(due(request)) if request else []
    tens = [place for place, face in enumerate(faces) if face in TENS]
    if request and tens and throws.tens_due(due(request), request.thrown):
        # A d10 may show 10 too, so any other face of a tens die comes first.
        place = min(tens, key=lambda place: faces[place] == "10")
        if len(faces) == len(asked) + 1:
            return [*asked[:place], TENS_DIE, *asked[place:]]
        if len(faces) == len(asked) and asked[place] == "d10" and faces[place] != "10":
            return [*asked[:place], TENS_DIE, *asked[place + 1 :]]
    return asked if len(asked) == len(faces) else [likely_kind(face) for face in faces]


def _rolled(
    state: State, player: int, dice: tuple[Rolled, ...], result: Result, text: Text
) -> Outcome[State]:
    known = {"total": result.total, "notation": result.notation}
    figures = {name: value for name, value in known.items() if value is not None}
    after = state.with_seat(player, replace(state.players[player], last=result))
    event = Event(ROLL, text, player, dice, figures)
    return Outcome(replace(after, last_roller=player), (event,))
