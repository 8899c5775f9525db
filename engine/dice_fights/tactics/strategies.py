"""How the computer chooses what to keep, whom to attack and what to buy."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Protocol

from dicekeeper.engine.dice_fights import shop
from dicekeeper.engine.dice_fights.rules import Match
from dicekeeper.engine.dice_fights.state import Face, Fighter, Item, Roll, State
from dicekeeper.engine.dice_fights.tactics import expected_damage
from dicekeeper.engine.dice_fights.tactics.distributions import Distribution, Hand
from dicekeeper.engine.dice_fights.tactics.rerolls import Rerolls


class Player(Protocol):
    def keeps(self, match: Match, state: State, seat: int) -> Roll: ...

    def targets(self, match: Match, state: State, seat: int) -> int: ...

    def buys(self, match: Match, state: State, seat: int) -> Item | None: ...


class RandomPlayer:
    """Makes every choice at random."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance

    def keeps(self, match: Match, state: State, seat: int) -> Roll:
        roll, toss = state.players[seat].roll or Roll(()), self._chance.random
        faces = tuple(face for face in roll.faces if toss() < 0.5)
        return Roll(faces, roll.box if toss() < 0.5 else None)

    def targets(self, match: Match, state: State, seat: int) -> int:
        return self._chance.choice(opponents(state, seat))

    def buys(self, match: Match, state: State, seat: int) -> Item | None:
        return self._chance.choice([None, *affordable(match, state, seat)])


class GreedyPlayer:
    """Keeps the faces that it likes, attacks the weakest, and spends all on the dearest items."""

    def __init__(self, *liked: Face) -> None:
        self._liked = liked

    def keeps(self, match: Match, state: State, seat: int) -> Roll:
        roll = state.players[seat].roll or Roll(())
        faces = tuple(face for face in roll.faces if face in self._liked)
        return Roll(faces, roll.box if roll.box in self._liked else None)

    def targets(self, match: Match, state: State, seat: int) -> int:
        return min(opponents(state, seat), key=lambda other: state.players[other].life)

    def buys(self, match: Match, state: State, seat: int) -> Item | None:
        return max(affordable(match, state, seat), key=match.price, default=None)


def opponents(state: State, seat: int) -> list[int]:
    return [other for other in state.standing if other != seat]


def affordable(match: Match, state: State, seat: int) -> list[Item]:
    return [offer.item for offer in shop.offers(match, state, seat) if offer.obstacle is None]


# These were tuned on duels of their own. The benchmark plays other seeds.
KILL = 20.0
GOLD_PER_ROUND = 0.7
MOST_GOLD_WORTH = 4.0
DAMAGE_PER_SWORD_DIE = 0.3
SHIELD_WORTH = 0.5
BAG_WORTH = 0.4
SAVES_WITH_ROUNDS_LEFT = 3.0

PRECISION = 1000


class StrongPlayer:
    """Values a round in life points, and gold by the rounds that are left to use it."""

    def keeps(self, match: Match, state: State, seat: int) -> Roll:
        me, target = state.players[seat], self.targets(match, state, seat)
        hurting = _damage_dealt(match, state, target)
        suffering = _damage_taken(match, state, seat)
        gold_worth = min(MOST_GOLD_WORTH, GOLD_PER_ROUND * (_rounds_left(state, seat) - 1))
        room = match.rules.bank_limit - me.bank if match.options.bank_cap else None
        last_enemy = len(state.standing) == 2

        def payoff(attack: int, defense: int, income: int) -> int:
            (dealt, kill), (taken, dying) = hurting(attack), suffering(defense)
            goes_on = (1 - dying) * (1 - kill * last_enemy)
            gold = gold_worth * goes_on * (income if room is None else min(income, room))
            return round(PRECISION * (dealt - taken + KILL * (kill - dying) + gold))

        return Rerolls(me, match.rules, payoff).best()

    def targets(self, match: Match, state: State, seat: int) -> int:
        others = opponents(state, seat)
        if len(others) == 1:
            return others[0]
        attack = match.strength(state.players[seat], Face.SWORD)

        def worth(target: int) -> tuple[float, int]:
            dealt, kill = _damage_dealt(match, state, target)(attack)
            return dealt + KILL * kill, -state.players[target].life

        return max(others, key=worth)

    def buys(self, match: Match, state: State, seat: int) -> Item | None:
        """The most strength for its gold, saving up for that unless the end is near."""
        rounds_left = _rounds_left(state, seat)
        gains = _gains(match, state.players[seat], rounds_left)
        most = match.rules.bank_limit if match.options.bank_cap else None
        offers = [
            offer
            for offer in shop.offers(match, state, seat)
            if not offer.gone and (most is None or offer.price <= most)
        ]
        if rounds_left < SAVES_WITH_ROUNDS_LEFT:
            offers = [offer for offer in offers if offer.obstacle is None]
        best = max(offers, key=lambda offer: gains[offer.item] / offer.price, default=None)
        return best.item if best and best.obstacle is None else None


def _gains(match: Match, me: Fighter, rounds_left: float) -> dict[Item, float]:
    """What each item adds to a round."""
    bag = BAG_WORTH * min(MOST_GOLD_WORTH, GOLD_PER_ROUND * (rounds_left - 1))
    die = me.attack + SHIELD_WORTH * me.defense + bag * me.gold
    dice = me.dice + match.rules.box_value * me.box
    return {
        Item.DIE: die,
        Item.ATTACK: dice,
        Item.DEFENSE: SHIELD_WORTH * dice,
        Item.GOLD: bag * dice,
        Item.BOX: die * match.rules.box_value,
    }


def _rounds_left(state: State, seat: int) -> float:
    """Roughly, until this player or the last of the others falls."""
    me, others = state.players[seat], [state.players[each] for each in opponents(state, seat)]
    mine = me.life / max(map(_damage_per_round, others))
    theirs = max(other.life for other in others) / _damage_per_round(me)
    return max(1.0, min(mine, theirs))


def _damage_per_round(fighter: Fighter) -> float:
    return DAMAGE_PER_SWORD_DIE * fighter.dice * fighter.attack


def _damage_dealt(match: Match, state: State, target: int) -> Callable[[int], tuple[float, float]]:
    """For each attack, the mean damage and the chance of a kill."""
    life = state.players[target].life
    defenses = _likely_strength(match, state, target, Face.SHIELD)
    return cache(
        lambda attack: _worth_of_damage([(attack - each, p) for each, p in defenses], life)
    )


def _damage_taken(match: Match, state: State, seat: int) -> Callable[[int], tuple[float, float]]:
    """For each defense, the mean damage and the chance of dying, if one of the others attacks."""
    life, others = state.players[seat].life, opponents(state, seat)
    attacks = [
        (attack, chance / len(others))
        for other in others
        for attack, chance in _likely_strength(match, state, other, Face.SWORD)
    ]
    return cache(
        lambda defense: _worth_of_damage([(each - defense, p) for each, p in attacks], life)
    )


def _worth_of_damage(damages: list[tuple[int, float]], life: int) -> tuple[float, float]:
    """Damage beyond a kill counts too, as the less dead player wins a double knockout."""
    mean = sum(damage * chance for damage, chance in damages if damage > 0)
    return mean, sum(chance for damage, chance in damages if damage >= life)


def _likely_strength(match: Match, state: State, seat: int, face: Face) -> list[tuple[int, float]]:
    """A player who may still re-roll is as likely to go for this face as to leave the dice."""
    hands = [expected_damage.hand_of(state, seat)]
    if expected_damage.may_change(match, state, seat):
        hands.append(Hand.going_for(face, state.players[seat]))
    spreads = [hand.strength(face, match.rules) for hand in hands]
    return [each for spread in spreads for each in _shares(spread, 1 / len(spreads))]


def _shares(spread: Distribution, weight: float) -> list[tuple[int, float]]:
    total = spread.total
    return [(value, weight * (ways / total)) for value, ways in spread]
