"""The actions on the sheet, each with its price and whatever stands in its way."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.sinister_six.moves import Explore, Fight, Improve
from engine.sinister_six.prices import Price, Prices
from engine.sinister_six.rules import Match
from engine.sinister_six.sheet import LAST_CITY_BOX, Ability, Area
from engine.sinister_six.state import HERO, Place, State
from engine.sinister_six.words import AREAS, DICE
from engine.text import Text

Aim: TypeAlias = Place | Ability | int
"""A box to fight, an ability to improve, or the city box to enter."""


@dataclass(frozen=True, slots=True)
class Offer:
    aim: Aim
    price: Price
    obstacle: Text | None

    @property
    def move(self) -> Fight | Improve | Explore:
        if isinstance(self.aim, Place):
            return Fight(player=HERO, villain=self.aim.villain, level=self.aim.level)
        if isinstance(self.aim, Ability):
            return Improve(player=HERO, ability=self.aim)
        return Explore(player=HERO)


def offers(match: Match, state: State) -> dict[Aim, Offer]:
    """Every active box, the next level of each ability, and the next city box."""
    prices = Prices(match, state)
    priced: dict[Aim, Price] = {place: prices.fight(place) for place in state.active_boxes}
    for ability in Ability:
        if (level := state.level_of(ability)) < len(match.sheet.upgrades(ability)):
            priced[ability] = prices.upgrade(ability, level + 1)
    if state.city < LAST_CITY_BOX:
        priced[state.city + 1] = prices.move(state.city + 1)
    return {
        aim: Offer(aim, price, _out_of_order(match, state, aim) or _too_dear(match, state, price))
        for aim, price in priced.items()
    }


def affordable(match: Match, state: State) -> tuple[Offer, ...]:
    return tuple(offer for offer in offers(match, state).values() if not offer.obstacle)


def _out_of_order(match: Match, state: State, aim: Aim) -> Text | None:
    if not (match.options.lowest_first and isinstance(aim, Place)):
        return None
    lowest = state.foe(aim.villain).active[0]
    return None if aim.level == lowest else Text("Cross out box {level} first.", level=lowest)


def _too_dear(match: Match, state: State, price: Price) -> Text | None:
    if state.budgets is None:
        return Text("Place your dice first.")
    lowest_face = 1 if match.options.dice_stop_at_one else 0
    left = max(0, state.budgets[price.area] - lowest_face)
    if price.die > left:
        return Text(
            "That takes {cost} from the {die}, which has {left} to give.",
            cost=price.die,
            die=DICE[price.area],
            left=left,
        )
    points = (state.combat if price.area is Area.COMBAT else state.suit).available
    if price.points > points:
        return Text(
            "That takes {cost} from the {track} track, which has {left} to give.",
            cost=price.points,
            track=AREAS[price.area],
            left=points,
        )
    return None
