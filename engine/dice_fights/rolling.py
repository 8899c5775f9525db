"""Phase 1: everyone rolls, and may throw any of their dice once more."""

from collections import Counter
from dataclasses import replace

from dicekeeper.engine.dice_fights.moves import Declare, Keep, Reroll, Throw
from dicekeeper.engine.dice_fights.rules import PIPS, Match, Rerolls
from dicekeeper.engine.dice_fights.state import Face, Fighter, Item, Phase, Roll, State
from dicekeeper.engine.dice_fights.words import ITEMS, showing
from dicekeeper.engine.events import ROLL, Event
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.rolls import Handful, Rolled
from dicekeeper.engine.text import Text, counted


def handfuls(match: Match, fighter: Fighter) -> tuple[Handful, ...]:
    """Bought dice and the box are thrown with the rest (DF-5)."""
    label = counted("{count} die", "{count} dice", fighter.dice)
    core = Handful(fighter.dice, "d6", match.rules.die_sides, _stand_ins(match), label=label)
    box = Handful(1, "d6", match.rules.box_sides, _stand_ins(match), True, ITEMS[Item.BOX])
    return (core, box) if fighter.box else (core,)


def as_dice(roll: Roll | None) -> tuple[Rolled, ...]:
    if roll is None:
        return ()
    core = tuple(Rolled(face.value) for face in roll.faces)
    return (*core, Rolled(roll.box.value, large=True)) if roll.box else core


def throw(match: Match, state: State, move: Throw) -> Outcome[State]:
    fighter, name = state.players[move.player], match.names[move.player]
    roll = _read(match, fighter, move)
    if isinstance(move, Reroll):
        _check_kept_dice_stayed(name, fighter.kept, roll)
        text = Text("{name} re-rolls to {dice}.", name=name, dice=showing(roll))
    else:
        text = Text("{name} rolls {dice}.", name=name, dice=showing(roll))
    # With one tray, a player's turn lasts until they have re-rolled or kept.
    ready = isinstance(move, Reroll) or match.options.rerolls is not Rerolls.IN_TURN
    after = state.with_fighter(move.player, replace(fighter, roll=roll, ready=ready))
    return Outcome(after, (Event(ROLL, text, move.player, as_dice(roll)),))


def keep(match: Match, state: State, move: Keep) -> Outcome[State]:
    fighter, name = state.players[move.player], match.names[move.player]
    if state.phase is Phase.DECLARE:
        return _declared(match, state, move.player, fighter.roll)
    event = Event("keep", Text("{name} keeps the roll.", name=name), move.player)
    return Outcome(state.with_fighter(move.player, replace(fighter, ready=True)), (event,))


def declare(match: Match, state: State, move: Declare) -> Outcome[State]:
    fighter, name = state.players[move.player], match.names[move.player]
    roll = fighter.roll or Roll(())
    core = handfuls(match, fighter)[0]
    picked = Counter(Face(core.counts_as(face)) for face in move.faces)
    if not picked <= Counter(roll.faces) or (move.box and roll.box is None):
        raise IllegalMove(
            Text(
                "{name} can only pick up dice that lie there: {dice}.",
                name=name,
                dice=showing(roll),
            )
        )
    kept = Roll(tuple((Counter(roll.faces) - picked).elements()), None if move.box else roll.box)
    return _declared(match, state, move.player, kept if picked or move.box else roll)


def reveal_declarations(match: Match, state: State) -> Outcome[State]:
    state = state.entering(Phase.REROLL)
    events = []
    for seat in state.standing:
        fighter, name = state.players[seat], match.names[seat]
        if fighter.kept == fighter.roll:
            state = state.with_fighter(seat, replace(fighter, ready=True))
            events.append(Event("keep", Text("{name} keeps the roll.", name=name), seat))
        else:
            count = len(as_dice(fighter.roll)) - len(as_dice(fighter.kept))
            text = counted(
                "{name} will throw {count} die again.",
                "{name} will throw {count} dice again.",
                count,
                name=name,
            )
            events.append(Event("declare", text, seat))
    return Outcome(state, tuple(events))


def _declared(match: Match, state: State, seat: int, kept: Roll | None) -> Outcome[State]:
    fighter = replace(state.players[seat], kept=kept, ready=True)
    event = Event("secret", Text("{name} has decided.", name=match.names[seat]), seat)
    return Outcome(state.with_fighter(seat, fighter), (event,))


def _stand_ins(match: Match) -> dict[str, str]:
    return dict(PIPS) if match.options.pip_dice else {}


def _read(match: Match, fighter: Fighter, move: Throw) -> Roll:
    name = match.names[move.player]
    if len(move.faces) != fighter.dice:
        raise IllegalMove(
            counted(
                "{name} holds {count} die, but this roll has {given}.",
                "{name} holds {count} dice, but this roll has {given}.",
                fighter.dice,
                name=name,
                given=len(move.faces),
            )
        )
    if fighter.box and move.box is None:
        raise IllegalMove(Text("{name} owns the game box, so give its face too.", name=name))
    if move.box is not None and not fighter.box:
        raise IllegalMove(Text("{name} does not own the game box.", name=name))
    core, *box = handfuls(match, fighter)
    faces = tuple(Face(core.counts_as(face)) for face in move.faces)
    return Roll(faces, None if move.box is None else Face(box[0].counts_as(move.box)))


def _check_kept_dice_stayed(name: str, kept: Roll | None, roll: Roll) -> None:
    if kept is None:
        return
    if not Counter(kept.faces) <= Counter(roll.faces) or kept.box not in (None, roll.box):
        raise IllegalMove(Text("{name} declared to keep {dice}.", name=name, dice=showing(kept)))
