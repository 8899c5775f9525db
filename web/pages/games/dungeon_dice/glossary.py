"""What each ability does, in a line, and which drawing stands for which die."""

from dicekeeper.engine.dungeon_dice.packs.dice import Kind
from dicekeeper.engine.dungeon_dice.terms import Ability, Bag, CombatStep, Sort
from dicekeeper.engine.text import Text

_BY_HAND = Text("The table settles it by hand.")
_CANCELS_ARMOR = Text("Cancels the other side’s Armor.")
_TAKES_LOWEST = Text("Removes the other side’s lowest die at the end.")

EFFECTS = {
    Ability.ARMOR: Text("Makes the other side re-roll one die."),
    Ability.SWORD: Text("Re-rolls one of its own side’s dice."),
    Ability.HAMMER: _CANCELS_ARMOR,
    Ability.SHATTER: _CANCELS_ARMOR,
    Ability.TANGLE: _TAKES_LOWEST,
    Ability.STEAL: _TAKES_LOWEST,
    Ability.VOID: Text("Removes the other side’s highest die at the end."),
    Ability.DRAIN: Text("Each die of the other side counts 1 less."),
    Ability.EXECUTE: Text("Adds its lead in levels to the total."),
    Ability.FREEZE: Text("The other side cannot choose to re-roll."),
    Ability.GUST: Text("The other side must win twice."),
    Ability.SURPRISE: Text("The hero cannot flee."),
    Ability.CHARM: Text("Before the fight, sends an assistant away or presses one into service."),
    Ability.THROW: Text("Adds the dagger’s roll to either side, and frees its hand."),
    Ability.FOCUS: Text("Re-rolls a spell or a one-use die."),
    Ability.SCROLL: Text("Casts a random spell."),
    Ability.FIRE: Text("Adds a roll of the fire die."),
    Ability.STUN: Text("Removes every die, on both sides, that matches the stun die."),
    Ability.TOAD: _BY_HAND,
    Ability.PAIN: _BY_HAND,
    Ability.KEY: Text("Opens a locked chest."),
    Ability.HEAL: Text("Heals one wound."),
    Ability.BOOST: Text("Adds its roll to either side."),
    Ability.PICK_LOCK: Text("Opens locked chests without a key."),
    Ability.SECRET_PASSAGE: Text("After a win, adds a potion or upgrades the reward."),
    Ability.MEMORIZE: Text("Draws a scroll while resting."),
    Ability.SUMMON: Text("Adds a drawn monster’s level, and lends its ability."),
    Ability.RESCUE: Text("Joins a lone hero who is about to lose."),
    Ability.INSPIRE: Text("Lets heroes re-roll all their combat dice."),
    Ability.OTHER: _BY_HAND,
}
BAG_CONTENTS = {
    Bag.MONSTER: Text("Monsters and classes"),
    Bag.ONE_USE: Text("One-use dice"),
    Bag.EQUIPMENT: Text("Equipment"),
    Bag.ARTIFACT: Text("Artifacts"),
}
COMBAT_STEPS = {
    CombatStep.MONSTER_ROLLS: Text("The monster rolls"),
    CombatStep.HEROES_ROLL: Text("The heroes roll"),
    CombatStep.MONSTER_ACTS: Text("The monster’s abilities"),
    CombatStep.HEROES_ACT: Text("The heroes’ abilities"),
}

_DRAWN = (
    *("slime", "bat", "ghost", "octopus", "mummy", "minotaur", "siren", "skeleton", "witch"),
    *("dragon", "rogue", "wizard", "knight", "sword", "spear", "whip", "dagger", "staff"),
    *("hammer", "axe", "armor", "lyre", "key", "bomb", "scroll", "potion"),
)
_BY_SORT = {
    Sort.MONSTER: "monster",
    Sort.TREASURE: "chest",
    Sort.TRAP: "trap",
    Sort.CURSE: "skeleton",
    Sort.ONE_USE: "potion",
}


def drawing(die: str, kind: Kind) -> str:
    """Its name in boards/dungeon-dice.svg."""
    clues = (*sorted(kind.counts_as), *reversed(die.split()))
    return next((clue for clue in clues if clue in _DRAWN), _BY_SORT.get(kind.sort, "star"))
