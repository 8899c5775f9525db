"""What the villains are doing to the hero, through their dice and their active boxes."""

from typing import NamedTuple

from dicekeeper.engine.sinister_six.options import Match
from dicekeeper.engine.sinister_six.sheet import Effect
from dicekeeper.engine.sinister_six.state import Phase, State


class Source(NamedTuple):
    """One effect in force. `level` is its box, or None where a die on the villain causes it."""

    effect: Effect
    villain: int
    level: int | None = None


def from_dice(match: Match, state: State) -> tuple[Source, ...]:
    """Dice count once the discard is made, and two on one villain count as one (SM-9)."""
    if state.phase is not Phase.ACTIONS:
        return ()
    dice = state.villain_dice if match.options.effect_per_die else set(state.villain_dice)
    return tuple(Source(match.sheet.villain(die).die_effect, die) for die in sorted(dice))


def from_boxes(match: Match, state: State) -> tuple[Source, ...]:
    return tuple(
        Source(effect, *place)
        for place in state.active_boxes
        for effect in match.sheet.box(*place).effects
    )


def in_force(match: Match, state: State) -> tuple[Source, ...]:
    return from_dice(match, state) + from_boxes(match, state)


def only(effect: Effect, sources: tuple[Source, ...]) -> tuple[Source, ...]:
    return tuple(source for source in sources if source.effect is effect)


def siege_impacts(match: Match, state: State) -> tuple[Source, ...]:
    """Only active boxes strike (SM-6). Dice have struck already, unless they wait (SM-5)."""
    counted = in_force if match.options.impact_in_siege else from_boxes
    return only(Effect.IMPACT, counted(match, state))


def hunters(match: Match, state: State) -> tuple[Source, ...]:
    """Active boxes that lose the game at the round's end, as Kraven's last does."""
    return only(Effect.DEFEAT, from_boxes(match, state))
