"""Who is out, and who has won."""

from dataclasses import replace

from dicekeeper.engine.dice_fights.rules import Match
from dicekeeper.engine.dice_fights.state import Fighter, Phase, State
from dicekeeper.engine.events import ELIMINATED, GAME_OVER, Event
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.text import Text


def check_eliminations(match: Match, state: State) -> Outcome[State]:
    fallen = [seat for seat in state.standing if state.players[seat].life <= 0]
    survivors = [seat for seat in state.standing if seat not in fallen]
    if not survivors:
        return _all_eliminated(match, state, fallen)
    outcome = _eliminate(match, state, fallen)
    if len(survivors) > 1:
        return outcome
    text = Text("{name} wins as the last one standing.", name=match.names[survivors[0]])
    return _over(outcome, survivors, Event(GAME_OVER, text, survivors[0]))


def _all_eliminated(match: Match, state: State, fallen: list[int]) -> Outcome[State]:
    """The player with the most life wins, although it is 0 or less."""
    best = max(state.players[seat].life for seat in fallen)
    leaders = [seat for seat in fallen if state.players[seat].life == best]
    others = [seat for seat in fallen if seat not in leaders]
    outcome = _eliminate(match, state, others)
    names = tuple(match.names[seat] for seat in leaders)
    if len(leaders) == 1:
        text = Text(
            "Nobody is left standing. {name} is the least dead and wins, {life} against {others}.",
            name=names,
            life=best,
            others=tuple(state.players[seat].life for seat in others),
        )
        ruling = "DF-12" if len(fallen) > 2 else None
        return _over(outcome, leaders, Event(GAME_OVER, text, leaders[0], ruling=ruling))
    if not match.options.sudden_death:
        text = Text("A draw: {names} fall together on {life} life.", names=names, life=best)
        return _over(outcome, leaders, Event(GAME_OVER, text, ruling="DF-11"))
    state = outcome.state
    for seat in leaders:
        state = state.with_fighter(seat, replace(state.players[seat], life=1))
    text = Text("{names} fall together, and fight on from 1 life each.", names=names)
    return Outcome(state, (*outcome.events, Event("sudden-death", text, ruling="DF-11")))


def _eliminate(match: Match, state: State, seats: list[int]) -> Outcome[State]:
    events = []
    for seat in seats:
        fighter = state.players[seat]
        text = Text("{name} is out on {life} life.", name=match.names[seat], life=fighter.life)
        events.append(Event(ELIMINATED, text, seat))
        state = state.with_fighter(seat, _without_purchases(match, fighter))
    return Outcome(state, tuple(events))


def _without_purchases(match: Match, fighter: Fighter) -> Fighter:
    """Bought dice and the box go back to the stock (DF-13)."""
    return replace(fighter, out=True, dice=min(fighter.dice, match.rules.dice), box=False)


def _over(so_far: Outcome[State], winners: list[int], why: Event) -> Outcome[State]:
    state = replace(so_far.state, phase=Phase.OVER, winners=tuple(winners))
    return Outcome(state, (*so_far.events, why))
