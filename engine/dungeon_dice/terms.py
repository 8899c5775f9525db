"""The fixed vocabulary that packs, moves and the state share."""

from enum import StrEnum


class Bag(StrEnum):
    MONSTER = "monster"
    ONE_USE = "one-use"
    EQUIPMENT = "equipment"
    ARTIFACT = "artifact"


class Sort(StrEnum):
    MONSTER = "monster"
    TREASURE = "treasure"
    TRAP = "trap"
    CLASS = "class"
    ONE_USE = "one-use"
    CURSE = "curse"
    EQUIPMENT = "equipment"
    ARTIFACT = "artifact"


class Reward(StrEnum):
    POTION = "potion"
    CHEST = "chest"
    LOCKED_CHEST = "locked-chest"


class Trophy(StrEnum):
    RED = "red"
    BLACK = "black"
    GOLD = "gold"


class Side(StrEnum):
    HEROES = "heroes"
    MONSTER = "monster"

    @property
    def other(self) -> "Side":
        return Side.MONSTER if self is Side.HEROES else Side.HEROES


class CombatStep(StrEnum):
    """The parts of a roll-off, which a pack puts in order (DD-8)."""

    MONSTER_ROLLS = "monster-rolls"
    HEROES_ROLL = "heroes-roll"
    MONSTER_ACTS = "monster-acts"
    HEROES_ACT = "heroes-act"


class Ability(StrEnum):
    ARMOR = "armor"
    SWORD = "sword"
    HAMMER = "hammer"
    SHATTER = "shatter"
    TANGLE = "tangle"
    STEAL = "steal"
    VOID = "void"
    DRAIN = "drain"
    EXECUTE = "execute"
    FREEZE = "freeze"
    GUST = "gust"
    SURPRISE = "surprise"
    CHARM = "charm"
    THROW = "throw"
    FOCUS = "focus"
    SCROLL = "scroll"
    FIRE = "fire"
    STUN = "stun"
    TOAD = "toad"
    PAIN = "pain"
    KEY = "key"
    HEAL = "heal"
    BOOST = "boost"
    PICK_LOCK = "pick-lock"
    SECRET_PASSAGE = "secret-passage"
    MEMORIZE = "memorize"
    SUMMON = "summon"
    RESCUE = "rescue"
    INSPIRE = "inspire"
    OTHER = "other"


BAG_OF = {
    Sort.MONSTER: Bag.MONSTER,
    Sort.TREASURE: Bag.MONSTER,
    Sort.TRAP: Bag.MONSTER,
    Sort.CLASS: Bag.MONSTER,
    Sort.ONE_USE: Bag.ONE_USE,
    Sort.CURSE: Bag.ONE_USE,
    Sort.EQUIPMENT: Bag.EQUIPMENT,
    Sort.ARTIFACT: Bag.ARTIFACT,
}
GEAR = (Sort.EQUIPMENT, Sort.ARTIFACT)

SPELLS = (Ability.FIRE, Ability.STUN, Ability.TOAD, Ability.PAIN)
PASSIVE = (Ability.PICK_LOCK, Ability.MEMORIZE, Ability.RESCUE)
STANDING = (Ability.CHARM, Ability.THROW, Ability.FOCUS, Ability.HAMMER, *PASSIVE)
"""These belong to the die itself, whichever face is up (G-11)."""
NEVER_ASKED = (Ability.KEY, *PASSIVE)
"""They are not played with `use`, so a pack cannot leave them to the table."""
UNKNOWN_EFFECT = (Ability.TOAD, Ability.PAIN, Ability.OTHER)

_IN_A_ROLL_OFF = (
    *(Ability.ARMOR, Ability.SWORD, Ability.HAMMER, Ability.SHATTER, Ability.TANGLE),
    *(Ability.STEAL, Ability.VOID, Ability.DRAIN, Ability.EXECUTE, Ability.FREEZE),
    *(Ability.GUST, Ability.SCROLL, *SPELLS, Ability.OTHER),
)
_OF_GEAR = (*_IN_A_ROLL_OFF, Ability.CHARM, Ability.THROW, Ability.FOCUS)
ABILITIES_OF: dict[Sort, tuple[Ability, ...]] = {
    Sort.MONSTER: (*_IN_A_ROLL_OFF, Ability.CHARM, Ability.SURPRISE),
    Sort.TREASURE: (),
    Sort.TRAP: (),
    Sort.CLASS: (
        *_IN_A_ROLL_OFF,
        *PASSIVE,
        *(Ability.SECRET_PASSAGE, Ability.SUMMON, Ability.INSPIRE),
    ),
    Sort.ONE_USE: (Ability.KEY, Ability.HEAL, Ability.BOOST, *SPELLS, Ability.OTHER),
    Sort.CURSE: (),
    Sort.EQUIPMENT: _OF_GEAR,
    Sort.ARTIFACT: _OF_GEAR,
}
