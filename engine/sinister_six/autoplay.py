"""Two automatic players, which measure how hard a sheet is. Neither looks ahead."""

from collections.abc import Callable, Iterator
from itertools import permutations
from random import Random
from typing import TypeAlias

from dicekeeper.engine.game import Outcome
from dicekeeper.engine.moves import Move
from dicekeeper.engine.sinister_six.game import SinisterSix
from dicekeeper.engine.sinister_six.moves import Assign, Choose, Discard, Done
from dicekeeper.engine.sinister_six.options import Match
from dicekeeper.engine.sinister_six.rules import preparation
from dicekeeper.engine.sinister_six.rules.prices import Offer, Prices, affordable, offers
from dicekeeper.engine.sinister_six.sheet import LAST_CITY_BOX, LEVELS, Ability, Effect
from dicekeeper.engine.sinister_six.state import HERO, Phase, Place, State

Player: TypeAlias = Callable[[Match, State, Random], Move]

DANGER = {Effect.DEFEAT: 9, Effect.IMPACT: 3, Effect.CITY: 2, Effect.SUIT: 1, Effect.RESISTANCE: 1}
LOW_STRENGTH = 3


def play(game: SinisterSix, player: Player, seed: int) -> Iterator[tuple[Move, Outcome[State]]]:
    chance, state = Random(seed), game.start()
    while not state.ending:
        if state.phase is Phase.ROLL:
            pair = preparation.next_pair(state)
            move = game.roll_move(state, pair, pair.thrown(chance))
        else:
            move = player(game.match, state, chance)
        outcome = game.apply(state, move)
        yield move, outcome
        state = outcome.state


def at_random(match: Match, state: State, chance: Random) -> Move:
    """Any legal move, ending the round included."""
    if state.phase is Phase.CHOOSE:
        return Choose(player=HERO, face=chance.choice(state.pair))
    if state.phase is Phase.ASSIGN:
        combat, suit, city = chance.sample(state.hero_dice, k=preparation.PAIRS)
        return Assign(player=HERO, combat=combat, suit=suit, city=city)
    if state.phase is Phase.DISCARD:
        return Discard(player=HERO, villain=chance.choice(state.villain_dice))
    offer = chance.choice([*affordable(match, state), None])
    return offer.move if offer else Done(player=HERO)


def sensibly(match: Match, state: State, chance: Random) -> Move:
    """Keeps high dice, feeds the villains evenly, builds the suit early, fights the worst box."""
    if state.phase is Phase.CHOOSE:
        low, high = sorted(state.pair)
        gives_high = _appeal(match, state, high) - _appeal(match, state, low) > high - low
        return Choose(player=HERO, face=low if gives_high else high)
    if state.phase is Phase.ASSIGN:
        return _best_placing(match, state)
    if state.phase is Phase.DISCARD:
        worst = min(state.villain_dice, key=lambda number: _appeal(match, state, number))
        return Discard(player=HERO, villain=worst)
    if choices := affordable(match, state):
        return max(choices, key=lambda offer: _urgency(match, state, offer)).move
    return Done(player=HERO)


def _appeal(match: Match, state: State, number: int) -> float:
    """How welcome a die on this villain is. Every box must wake up before it can be crossed."""
    foe, strikes = state.foe(number), match.sheet.villain(number).die_effect is Effect.IMPACT
    if foe.level == LEVELS[-1]:
        return -6 if strikes else -3
    unready = state.cobweb < len(match.sheet.cobweb)
    deadly = Effect.DEFEAT in match.sheet.box(number, foe.level + 1).effects
    return -foe.level / 2 - (strikes and unready) - 6 * (deadly and unready)


def _best_placing(match: Match, state: State) -> Assign:
    prices = Prices(match, state)
    rising = {
        Place(number, state.foe(number).level + 1)
        for number in state.villain_dice
        if state.foe(number).level < LEVELS[-1]
    }
    to_fight = sum(prices.fight(place).die for place in (*state.active_boxes, *rising))
    to_walk = 1 + sum(prices.move(box + 1).die for box in range(state.city, LAST_CITY_BOX))
    upgrades = [
        each.price for aim, each in offers(match, state).items() if isinstance(aim, Ability)
    ]

    def worth(dice: tuple[int, ...]) -> float:
        combat, suit, city = dice
        improves = any(price.die <= suit for price in upgrades)
        return 1.2 * min(combat, to_fight) + 3 * improves + min(city, to_walk)

    combat, suit, city = max(permutations(state.hero_dice), key=worth)
    return Assign(player=HERO, combat=combat, suit=suit, city=city)


def _urgency(match: Match, state: State, offer: Offer) -> float:
    """The suit makes the rest cheaper and the city pays for it, so fights come last."""
    if isinstance(offer.aim, Place):
        danger = sum(DANGER[effect] for effect in match.sheet.box(*offer.aim).effects)
        return danger - offer.price.die / 2
    if offer.aim is Ability.TOUGHNESS:
        return 40 if state.strength.available <= LOW_STRENGTH else 10
    return 30 - offer.price.die if isinstance(offer.aim, Ability) else 20
