"""What each action really costs, once every effect and discount is counted."""

from dataclasses import dataclass
from functools import cached_property

from engine.sinister_six import effects
from engine.sinister_six.rules import Match
from engine.sinister_six.sheet import FIRST_CITY_BOX, Ability, Area, Effect
from engine.sinister_six.state import Place, State
from engine.text import Text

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
