"""The actions on the sheet: what each really costs, and what stands in its way."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from dicekeeper.engine.sinister_six.moves import Explore, Fight, Improve
from dicekeeper.engine.sinister_six.options import Match
from dicekeeper.engine.sinister_six.rules import effects
from dicekeeper.engine.sinister_six.sheet import (
    FIRST_CITY_BOX,
    LAST_CITY_BOX,
    Ability,
    Area,
    Effect,
)
from dicekeeper.engine.sinister_six.state import HERO, Place, State
from dicekeeper.engine.sinister_six.words import AREAS, DICE
from dicekeeper.engine.text import Text

CHEAPEST_FIGHT = 1


@dataclass(frozen=True, slots=True)
class Price:
    area: Area
    die: int
    points: int
    printed: int
    surcharge: int
    discount: int

    @property
    def working(self) -> tuple[Text, ...]:
        """How the printed cost became this one. Empty if nothing changed it."""
        if not self.surcharge and not self.discount:
            return ()
        steps = (
            (True, Text("{cost} printed", cost=self.printed)),
            (self.surcharge, Text("+{cost} from villains", cost=self.surcharge)),
            (self.discount, Text("−{cost} discount", cost=self.discount)),
        )
        return tuple(text for applies, text in steps if applies)


@dataclass(frozen=True)
class Prices:
    match: Match
    state: State

    def fight(self, place: Place) -> Price:
        printed = self.match.sheet.box(*place).resistance
        surcharge = sum(
            source.villain == place.villain or self.match.options.resistance_for_all
            for source in effects.only(Effect.RESISTANCE, self._sources)
        )
        discount = self._from_suit(Ability.COBWEB) + self._from_city(Area.COMBAT)
        cost = max(CHEAPEST_FIGHT, printed + surcharge - discount)
        return Price(Area.COMBAT, cost, cost, printed, surcharge, discount)

    def move(self, box: int) -> Price:
        printed = self.match.sheet.city_box(box).cost
        surcharge = len(effects.only(Effect.CITY, self._sources))
        discount = self._from_suit(Ability.AGILITY) + self._from_city(Area.CITY)
        cost = max(0, printed + surcharge - discount)
        return Price(Area.CITY, cost, 0, printed, surcharge, discount)

    def upgrade(self, ability: Ability, level: int) -> Price:
        printed = self.match.sheet.upgrades(ability)[level - 1]
        surcharge = len(effects.only(Effect.SUIT, self._sources))
        discount = self._from_city(Area.SUIT)
        on_points = surcharge if self.match.options.surcharge_in_points else 0
        die = max(0, printed.die + surcharge - on_points - discount)
        return Price(Area.SUIT, die, printed.points + on_points, printed.die, surcharge, discount)

    @cached_property
    def _sources(self) -> tuple[effects.Source, ...]:
        return effects.in_force(self.match, self.state)

    def _from_suit(self, ability: Ability) -> int:
        reached = self.match.sheet.upgrades(ability)[: self.state.level_of(ability)]
        return sum(upgrade.gain for upgrade in reached)

    def _from_city(self, area: Area) -> int:
        entered = self.match.sheet.city[: self.state.city - FIRST_CITY_BOX]
        return sum(box.discount is area for box in entered)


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
        aim: Offer(
            aim, price, _out_of_order(match, state, aim) or _too_expensive(match, state, price)
        )
        for aim, price in priced.items()
    }


def affordable(match: Match, state: State) -> tuple[Offer, ...]:
    return tuple(offer for offer in offers(match, state).values() if not offer.obstacle)


def _out_of_order(match: Match, state: State, aim: Aim) -> Text | None:
    if not (match.options.lowest_first and isinstance(aim, Place)):
        return None
    lowest = state.foe(aim.villain).active[0]
    return None if aim.level == lowest else Text("Cross out box {level} first.", level=lowest)


def _too_expensive(match: Match, state: State, price: Price) -> Text | None:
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
