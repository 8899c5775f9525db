"""Exact odds for one player in this round, and their best re-roll for an aim.

The others' dice count as they lie, or as one fresh throw where they are not yet down. With more
than two players, all of them attack this one, who attacks alone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property

from dicekeeper.engine.dice_fights.rules import Match
from dicekeeper.engine.dice_fights.state import Face, Item, Phase, Roll, State
from dicekeeper.engine.dice_fights.tactics import expected_damage
from dicekeeper.engine.dice_fights.tactics.distributions import Distribution, Hand
from dicekeeper.engine.dice_fights.tactics.rerolls import Payoff, Rerolls, ways_to_land

MOST_DICE = 130
"""On the whole table. Eight players who have bought all the stock hold 120."""


class Aim(StrEnum):
    """The last five are to live through the fight with enough gold for that item."""

    SURVIVE = "survive"
    DAMAGE = "damage"
    DIE = "die"
    DEFENSE = "defense"
    ATTACK = "attack"
    GOLD = "gold"
    BOX = "box"

    @property
    def item(self) -> Item | None:
        return Item(self.value) if self.value in tuple(Item) else None


@dataclass(frozen=True)
class Prospect:
    """What keeping some dice and throwing the rest comes to."""

    hand: Hand
    target: int
    kill: Fraction
    dealt: Fraction
    dying: Fraction
    dying_at_worst: Fraction
    """If all who still may re-roll do so for swords."""
    taken: Fraction
    afford: Fraction | None


@dataclass(frozen=True)
class Odds:
    standing: Prospect
    best: Prospect | None
    """The best re-roll, where there is a choice and it beats keeping."""
    choosing: bool


def odds_for(match: Match, state: State, seat: int, aim: Aim) -> Odds | None:
    """None between fights. Pass the state as the reader may see it."""
    too_many = sum(state.players[each].dice for each in state.standing) > MOST_DICE
    if too_many or state.phase in (Phase.SHOP, Phase.OVER) or seat not in state.standing:
        return None
    fight = _Fight(match, state, seat, aim)
    standing = fight.prospect(expected_damage.hand_of(state, seat))
    if not expected_damage.may_choose(state, seat):
        return Odds(standing, None, choosing=False)
    best = fight.best_hand()
    better = best.thrown or best.box_thrown
    return Odds(standing, fight.prospect(best) if better else None, choosing=True)


class _Fight:
    def __init__(self, match: Match, state: State, seat: int, aim: Aim) -> None:
        self._match, self._aim, self._me = match, aim, state.players[seat]
        others = {
            each: expected_damage.hand_of(state, each) for each in state.standing if each != seat
        }
        fiercest = [
            Hand.going_for(Face.SWORD, hand.owner)
            if expected_damage.may_change(match, state, n)
            else hand
            for n, hand in others.items()
        ]
        self._wounds = expected_damage.wounds(match, list(others.values()), self._me.life)
        self._worst_wounds = expected_damage.wounds(match, fiercest, self._me.life)
        self._lives = {each: hand.owner.life for each, hand in others.items()}
        self._blows = {each: expected_damage.blows(match, hand) for each, hand in others.items()}
        chosen = self._me.target
        self._target = chosen if chosen is not None and chosen in others else self._weakest()

    def best_hand(self) -> Hand:
        if self._aim is Aim.SURVIVE:
            payoff = self._surviving()
        elif self._aim is Aim.DAMAGE:
            payoff = self._hurting(self._target)
        else:
            payoff = self._saving_up()
        return Hand(self._me, Rerolls(self._me, self._match.rules, payoff).best())

    def prospect(self, hand: Hand) -> Prospect:
        life, defenses = self._me.life, hand.strength(Face.SHIELD, self._match.rules)
        kill, dealt = self._attacking(self._target, hand)
        return Prospect(
            hand,
            self._target,
            kill,
            dealt,
            dying=_chance_of_losing(life, defenses, self._wounds),
            dying_at_worst=_chance_of_losing(life, defenses, self._worst_wounds),
            taken=defenses.mean(lambda defense: self._wounds(defense).mean(int)),
            afford=self._chance_to_afford(hand.kept) if self._aim.item else None,
        )

    def _weakest(self) -> int:
        swords = Hand.going_for(Face.SWORD, self._me)
        return max(self._blows, key=lambda target: self._attacking(target, swords))

    def _attacking(self, target: int, hand: Hand) -> tuple[Fraction, Fraction]:
        """The chance of a kill, and the mean damage."""
        attacks, blows = hand.strength(Face.SWORD, self._match.rules), self._blows[target]
        kill = _chance_of_losing(self._lives[target], attacks, blows)
        return kill, attacks.mean(lambda attack: blows(attack).mean(int))

    def _surviving(self) -> Payoff:
        """Spare shields still count while somebody may re-roll for more swords."""
        life = self._me.life

        @cache
        def worth(defense: int) -> int:
            worst = self._worst_wounds(defense)
            lost = sum(damage * ways for damage, ways in worst)
            return -self._first(self._wounds(defense).ways.get(life, 0), lost, life * worst.total)

        return lambda _attack, defense, _income: worth(defense)

    def _hurting(self, target: int) -> Payoff:
        life = self._lives[target]

        @cache
        def worth(attack: int) -> int:
            blow = self._blows[target](attack)
            dealt = sum(damage * ways for damage, ways in blow)
            return self._first(blow.ways.get(life, 0), dealt, life * blow.total)

        return lambda attack, _defense, _income: worth(attack)

    def _saving_up(self) -> Payoff:
        """Where the price is out of reach, it comes as close as it can."""
        affording, missing = self._affording(), self._missing_gold()

        def worth(attack: int, defense: int, income: int) -> int:
            return self._first(affording(attack, defense, income), min(income, missing), missing)

        return worth

    def _affording(self) -> Payoff:
        missing, fits = self._missing_gold(), self._price_fits_the_bank()

        @cache
        def ways_to_live(defense: int) -> int:
            wounds = self._wounds(defense)
            return wounds.total - wounds.ways.get(self._me.life, 0)

        return lambda _attack, defense, income: ways_to_live(defense) * (fits and income >= missing)

    def _chance_to_afford(self, kept: Roll) -> Fraction:
        return Fraction(self._affording_rerolls.worth(kept), self._ways * self._wounds(0).total)

    @cached_property
    def _affording_rerolls(self) -> Rerolls:
        return Rerolls(self._me, self._match.rules, self._affording())

    @property
    def _price(self) -> int:
        return self._match.price(self._aim.item) if self._aim.item else 0

    def _missing_gold(self) -> int:
        return max(0, self._price - self._me.bank)

    def _price_fits_the_bank(self) -> bool:
        return self._price <= self._match.rules.bank_limit or not self._match.options.bank_cap

    def _first(self, goal: int, tie_break: int, most: int) -> int:
        """One score, in which no tie-break up to `most` outweighs one way to reach the goal."""
        return goal * (most * self._ways + 1) + tie_break

    @cached_property
    def _ways(self) -> int:
        return ways_to_land(self._me, self._match.rules)


def _chance_of_losing(
    life: int, own: Distribution, damage: Callable[[int], Distribution]
) -> Fraction:
    return own.mean(lambda strength: expected_damage.chance_of_losing(life, damage(strength)))
