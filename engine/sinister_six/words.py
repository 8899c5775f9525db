"""The game's terms."""

from dicekeeper.engine.sinister_six.sheet import Ability, Area, Effect
from dicekeeper.engine.text import Text

TRACKS = {"strength": Text("Strength"), "combat": Text("Combat"), "suit": Text("Suit")}
AREAS = {Area.COMBAT: Text("Combat"), Area.SUIT: Text("Suit"), Area.CITY: Text("City")}
DICE = {Area.COMBAT: Text("Combat die"), Area.SUIT: Text("Suit die"), Area.CITY: Text("City die")}
ABILITIES = {
    Ability.TOUGHNESS: Text("Resistance"),
    Ability.AGILITY: Text("Agility"),
    Ability.COBWEB: Text("Cobweb"),
}
EFFECTS = {
    Effect.IMPACT: Text("Impact"),
    Effect.RESISTANCE: Text("Resistance +1"),
    Effect.CITY: Text("City +1"),
    Effect.SUIT: Text("Suit +1"),
    Effect.DEFEAT: Text("Defeat"),
}
DISCOUNTS = {
    Area.COMBAT: Text("Fights −1"),
    Area.SUIT: Text("Suit −1"),
    Area.CITY: Text("Moves −1"),
}
