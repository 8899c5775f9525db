"""What this round's fight may do to one player, and what they may do to another."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from dicekeeper.engine.dice_fights.rules import Match, Rerolls
from dicekeeper.engine.dice_fights.state import Face, Phase, State
from dicekeeper.engine.dice_fights.tactics.distributions import Distribution, Hand, certainly


def may_choose(state: State, seat: int) -> bool:
    """Whether this player's dice are down and their re-roll is still theirs to choose."""
    fighter = state.players[seat]
    if fighter.roll is None or fighter.kept is not None:
        return False
    return state.phase in (Phase.ROLL, Phase.DECLARE, Phase.REROLL) and not fighter.ready


def may_change(match: Match, state: State, seat: int) -> bool:
    """Whether dice that lie may yet be thrown again, for all that `state` tells."""
    fighter = state.players[seat]
    if state.phase is Phase.ROLL and match.options.rerolls is not Rerolls.IN_TURN:
        return fighter.roll is not None
    return may_choose(state, seat) or (state.phase is Phase.DECLARE and fighter.kept is None)


def hand_of(state: State, seat: int) -> Hand:
    """The dice as they lie, without those that are not yet thrown or are declared to be."""
    fighter = state.players[seat]
    bound_to_throw = state.phase is Phase.DECLARE or not fighter.ready
    if fighter.kept is not None and bound_to_throw:
        return Hand(fighter, fighter.kept)
    return Hand.as_it_lies(fighter)


def wounds(match: Match, attackers: list[Hand], life: int) -> Callable[[int], Distribution]:
    """The life that all of these together take from a player, for each defense."""
    attacks = [hand.strength(Face.SWORD, match.rules) for hand in attackers]
    together = sum(attacks, certainly(0))

    @cache
    def against(defense: int) -> Distribution:
        if not match.options.defend_each:
            return together.map(lambda attack: min(life, max(0, attack - defense)))
        taken = certainly(0)
        for each in attacks:
            taken += each.map(lambda attack: min(life, max(0, attack - defense)))
            taken = taken.map(lambda damage: min(life, damage))
        return taken

    return against


def blows(match: Match, defender: Hand) -> Callable[[int], Distribution]:
    """The life that one attacker alone takes from this player, for each attack."""
    defenses, life = defender.strength(Face.SHIELD, match.rules), defender.owner.life

    @cache
    def with_attack(attack: int) -> Distribution:
        return defenses.map(lambda defense: min(life, max(0, attack - defense)))

    return with_attack


def chance_of_losing(life: int, damage: Distribution) -> Fraction:
    return Fraction(damage.ways.get(life, 0), damage.total)
