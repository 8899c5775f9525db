"""The order of play in a round: who must act, and what follows once they all have."""

from dataclasses import replace

from dicekeeper.engine.dice_fights import combat, ending, rolling, shop
from dicekeeper.engine.dice_fights.rules import Match, Rerolls
from dicekeeper.engine.dice_fights.state import Phase, State
from dicekeeper.engine.events import Event
from dicekeeper.engine.game import Outcome, Waiting
from dicekeeper.engine.text import Text

_ROLL = ("roll",), Text("Roll your dice")
_REROLL_OR_KEEP = ("reroll", "keep"), Text("Re-roll or keep")
_DECLARED_REROLL = ("reroll",), Text("Throw the dice you declared")
_ASKED = {
    Phase.ROLL: _ROLL,
    Phase.DECLARE: (("declare", "keep"), Text("Declare a re-roll, or keep")),
    Phase.REROLL: _REROLL_OR_KEEP,
    Phase.TARGET: (("target",), Text("Choose a target")),
    Phase.SHOP: (("buy", "done"), Text("Go shopping")),
}


def waiting(match: Match, state: State) -> tuple[Waiting, ...]:
    if state.phase is Phase.OVER:
        return ()
    seats, asked = state.undecided, _ASKED[state.phase]
    if state.phase is Phase.ROLL and match.options.rerolls is Rerolls.IN_TURN:
        seats = _tray_queue(state)[:1]
        asked = _REROLL_OR_KEEP if state.players[seats[0]].roll else _ROLL
    elif state.phase is Phase.REROLL and match.options.rerolls is Rerolls.STRICT:
        asked = _DECLARED_REROLL
    return tuple(Waiting(seat, *asked) for seat in seats)


def next_starter(state: State) -> int:
    return next((seat for seat in state.standing if seat > state.starter), state.standing[0])


def advance(match: Match, so_far: Outcome[State]) -> Outcome[State]:
    """Plays on through everything that needs no decision."""
    while so_far.state.phase is not Phase.OVER:
        state = _without_idle_shoppers(match, so_far.state)
        if state.undecided:
            return Outcome(state, so_far.events)
        so_far = so_far.then(_next_phase(match, state))
    return so_far


def ask_again_for_targets(state: State) -> State:
    """After an override has put someone out, the choice is no longer the one that was made."""
    if state.phase is not Phase.TARGET:
        return state
    duel = len(state.standing) == 2
    players = tuple(replace(fighter, target=None, ready=duel) for fighter in state.players)
    return replace(state, players=players)


def _tray_queue(state: State) -> tuple[int, ...]:
    """Those yet to use the tray, in order. Whoever has dice in it finishes first."""

    def place(seat: int) -> tuple[bool, int]:
        return state.players[seat].roll is None, (seat - state.starter) % len(state.players)

    return tuple(sorted(state.undecided, key=place))


def _next_phase(match: Match, state: State) -> Outcome[State]:
    match state.phase, match.options.rerolls:
        case Phase.ROLL, Rerolls.OPEN:
            return Outcome(state.entering(Phase.REROLL))
        case Phase.ROLL, Rerolls.STRICT:
            return Outcome(state.entering(Phase.DECLARE))
        case Phase.DECLARE, _:
            return rolling.reveal_declarations(match, state)
        case Phase.SHOP, _:
            return _next_round(state)
    if state.phase is not Phase.TARGET and len(state.standing) > 2:
        return Outcome(state.entering(Phase.TARGET))
    return _fight_and_collect(match, state)


def _fight_and_collect(match: Match, state: State) -> Outcome[State]:
    outcome = combat.fight(match, state)
    outcome = outcome.then(ending.check_eliminations(match, outcome.state))
    if outcome.state.phase is Phase.OVER:
        return outcome
    return outcome.then(shop.collect_gold(match, outcome.state.entering(Phase.SHOP)))


def _without_idle_shoppers(match: Match, state: State) -> State:
    """A player who can buy nothing is not asked."""
    for seat in state.undecided if state.phase is Phase.SHOP else ():
        if not shop.can_buy(match, state, seat):
            state = state.with_fighter(seat, replace(state.players[seat], ready=True))
    return state


def _next_round(state: State) -> Outcome[State]:
    players = tuple(replace(each, roll=None, kept=None, target=None) for each in state.players)
    state = replace(state, players=players, round=state.round + 1, starter=next_starter(state))
    text = Text("Round {number}", number=state.round)
    event = Event("round", text, figures={"round": state.round})
    return Outcome(state.entering(Phase.ROLL), (event,))
