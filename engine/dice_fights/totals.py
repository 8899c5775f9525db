"""Life, bank and the rest: as gauges, as tracker dice, and as the table overrides them."""

from dataclasses import replace
from typing import Any

from dicekeeper.engine.dice_fights.rules import Match
from dicekeeper.engine.dice_fights.state import Fighter, Phase, State
from dicekeeper.engine.dice_fights.words import TOTALS
from dicekeeper.engine.events import Event
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.gauges import Gauge
from dicekeeper.engine.moves import Override
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.rolls import Tracker
from dicekeeper.engine.text import Text

MULTIPLIER_COLOURS = {"attack": "red", "defense": "blue", "gold": "green"}
HIGHEST = 9999
MOST_DICE_HELD = 120


def gauges(match: Match, seat: int, fighter: Fighter) -> tuple[Gauge, ...]:
    rules = match.rules
    return (
        Gauge(seat, "life", TOTALS["life"], fighter.life, rules.life, "red"),
        Gauge(seat, "bank", TOTALS["bank"], fighter.bank, rules.bank_limit, "green"),
        *(
            Gauge(
                seat,
                name,
                TOTALS[name],
                getattr(fighter, name),
                rules.multiplier_limit,
                colour,
                True,
            )
            for name, colour in MULTIPLIER_COLOURS.items()
        ),
    )


def trackers(seat: int, fighter: Fighter) -> tuple[Tracker, ...]:
    return (
        Tracker(seat, "life", TOTALS["life"], "d20", None, fighter.life),
        Tracker(seat, "bank", TOTALS["bank"], "d30", None, fighter.bank),
        *(
            Tracker(seat, name, TOTALS[name], "d4", colour, getattr(fighter, name))
            for name, colour in MULTIPLIER_COLOURS.items()
        ),
    )


def override(match: Match, state: State, move: Override) -> Outcome[State]:
    fighter, name = state.players[move.player], match.names[move.player]
    _check(match, state, move)
    change: dict[str, Any] = {move.total: bool(move.value) if move.total == "box" else move.value}
    changed = replace(fighter, **change)
    if fighter.out and changed.life > 0:
        changed = _revived(state, changed)
    text = Text(
        "Set by hand for {name}: {total} {before} → {after}.",
        name=name,
        total=TOTALS[move.total],
        before=int(getattr(fighter, move.total)),
        after=move.value,
    )
    event = Event("override", text, move.player, figures={"total": move.total, "value": move.value})
    return Outcome(state.with_fighter(move.player, changed), (event,))


def _check(match: Match, state: State, move: Override) -> None:
    multipliers = range(1, match.rules.multiplier_limit + 1)
    allowed = {
        "life": range(-HIGHEST, HIGHEST + 1),
        "bank": range((match.rules.bank_limit if match.options.bank_cap else HIGHEST) + 1),
        **dict.fromkeys(MULTIPLIER_COLOURS, multipliers),
        "dice": range(1, MOST_DICE_HELD + 1),
        "box": range(2),
    }
    if state.phase is Phase.OVER:
        raise IllegalMove(Text("The game is over. Undo the last move, or start a new game."))
    move.check_within(allowed, TOTALS)
    on_the_table = state.players[move.player].roll is not None and state.phase is not Phase.SHOP
    if move.total in ("dice", "box") and on_the_table:
        raise IllegalMove(Text("The dice are already thrown. Undo the roll, then change them."))


def _revived(state: State, fighter: Fighter) -> Fighter:
    if state.phase not in (Phase.ROLL, Phase.SHOP):
        raise IllegalMove(Text("A player can rejoin only between fights. Finish this round first."))
    return replace(fighter, out=False, ready=False)
