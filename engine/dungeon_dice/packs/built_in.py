"""The two packs that we ship, written as an owner would write them."""

from dicekeeper.engine.dungeon_dice.options import Dice

# The three classes of the Guilds rulebook. The Wizard's staff is our guess (G-2).
ROGUE = {"sort": "class", "needs": ["whip", "dagger"], "abilities": ["pick-lock", "secret-passage"]}
WIZARD = {"sort": "class", "needs": ["staff"], "abilities": ["memorize", "summon"]}
KNIGHT = {
    "sort": "class",
    "needs": ["sword + armor", "spear + armor"],
    "abilities": ["rescue", "inspire"],
}


# The box: the published dice as far as we know them, with names and traits but no faces.
_BOX_MONSTERS = {
    "asp": ["tangle"],
    "bat": ["gust"],
    "cthulhu": [],
    "demon": ["drain"],
    "dragon": ["fire", "gust"],
    "fire elemental": [],
    "ghost": [],
    "giant spider": ["tangle"],
    "goblin": [],
    "golem": [],
    "minotaur": ["execute"],
    "octopus": ["tangle"],
    "ogre": [],
    "siren": ["charm"],
    "skeleton": [],
    "witch": ["scroll"],
    "wolf": [],
    "zombie": [],
}
_BOX_GEAR = {
    "sword": ["sword"],
    "spear": [],
    "whip": [],
    "dagger": ["throw"],
    "staff": ["focus"],
    "hammer": ["hammer"],
    "axe": [],
    "armor": ["armor"],
}
_BOX_ONE_USE = {
    "key": ["key"],
    "healing potion": ["heal"],
    "strength potion": ["boost"],
    "bomb": ["boost"],
    "scroll": ["fire", "stun", "toad", "pain"],
}

BOX = {
    "dice": {
        **{
            name: {"sort": "monster", "abilities": traits} for name, traits in _BOX_MONSTERS.items()
        },
        "mummy": {"sort": "monster", "abilities": ["void"], "immune": ["void"]},
        "slime": {"sort": "monster", "heals": 1},
        "treasure": {"sort": "treasure"},
        "trap": {"sort": "trap"},
        "rogue": ROGUE,
        "wizard": {**WIZARD, "ask": True},
        "knight": KNIGHT,
        **{
            name: {"sort": sort, "gear": gear, "abilities": symbols, "ask": True}
            for gear, symbols in _BOX_GEAR.items()
            for name, sort in ((gear, "equipment"), (f"artifact {gear}", "artifact"))
        },
        **{name: {"sort": "one-use", "abilities": use} for name, use in _BOX_ONE_USE.items()},
        "curse": {"sort": "curse"},
    }
}


def _entry(sort: str, count: int, sides: str = "", **more: object) -> dict[str, object]:
    return {"sort": sort, "count": count, "sides": sides.split(", ") if sides else [], **more}


def _class_sides(ability: str) -> list[str]:
    """The 1 stands for the face that lists the equipment, which counts nothing (G-3)."""
    return ["0", "2", "3", f"4 {ability}", f"5 {ability}", f"6 {ability}"]


# The practice pack is our own, for ordinary d6. Only its names and traits are the published ones.
_MONSTERS = {
    "slime": _entry("monster", 2, "1, 1, 1, 2, 2, potion", heals=1),
    "goblin": _entry("monster", 3, "1, 1, 2, 2, 3, chest"),
    "bat": _entry("monster", 1, "1 gust, 1 gust, 2 gust, 2 gust, 3 gust, chest"),
    "skeleton": _entry("monster", 2, "2 sword, 2 armor, 3 sword, 3 armor, 4 sword armor, chest"),
    "witch": _entry("monster", 1, "2 scroll, 2 scroll, 3 scroll, 3 scroll, 4 scroll red, potion"),
    "ghost": _entry(
        "monster", 1, "3 drain, 3 drain, 4 drain red, 4 drain red, 5 drain red, potion"
    ),
    "siren": _entry("monster", 2, "2, 3, 3, 4, 4 red, chest", abilities=["charm"]),
    "octopus": _entry("monster", 2, "2 tangle, 2 tangle, 3 tangle, 3 tangle, 4 tangle red, chest"),
    "ogre": _entry("monster", 2, "3, 4, 4, 5, 5 red, locked-chest"),
    "minotaur": _entry(
        "monster", 2, "3 execute, 4 execute, 4 execute, 5 execute red, 5 execute red, locked-chest"
    ),
    "mummy": _entry(
        "monster",
        2,
        "3 void, 3 void, 4 void red, 4 void red, 5 void black, locked-chest",
        immune=["void"],
    ),
    "dragon": _entry(
        "monster",
        1,
        "4 fire, 4 fire red, 5 fire red, 5 fire gust black, 6 fire gust gold, locked-chest",
    ),
}
_CLASSES = {
    "rogue": {**ROGUE, "count": 2, "sides": _class_sides("secret-passage")},
    "wizard": {**WIZARD, "count": 2, "sides": _class_sides("summon")},
    "knight": {**KNIGHT, "count": 2, "sides": _class_sides("inspire")},
}
_EQUIPMENT = {
    "sword": _entry("equipment", 4, "1, 2, 3, 4, 5 sword, 6 sword", gear="sword"),
    "spear": _entry("equipment", 2, "1, 2, 3, 4, 5, 6 armor", gear="spear"),
    "whip": _entry("equipment", 2, "1 tangle, 2 tangle, 3, 4, 5, 6", gear="whip"),
    "dagger": _entry("equipment", 3, gear="dagger", abilities=["throw"]),
    "staff": _entry("equipment", 3, gear="staff", abilities=["focus"]),
    "hammer": _entry("equipment", 1, gear="hammer", abilities=["hammer"]),
    "great axe": _entry("equipment", 1, "5, 6, 7, 8, 9 execute, 10 execute", gear="axe", hands=2),
    "armor": _entry("equipment", 5, "1 armor, 2 armor, 3, 4, 5, 6", gear="armor"),
    "lyre": _entry("equipment", 1, abilities=["charm"]),
}
_ARTIFACTS = {
    "night blade": _entry("artifact", 2, "1 void, 2 void, 3 void, 4, 5, 6", gear="sword"),
    "storm spear": _entry("artifact", 1, "1 gust, 2 gust, 3 gust, 4, 5, 6", gear="spear"),
    "leech knife": _entry("artifact", 1, "1 drain, 2 drain, 3 drain, 4, 5, 6", abilities=["throw"]),
    "ember staff": _entry("artifact", 2, "1 fire, 2 fire, 3 fire, 4, 5, 6", abilities=["focus"]),
    "dragon mail": _entry("artifact", 2, "1 armor, 2 armor, 3 armor, 4 armor, 5, 6", gear="armor"),
    "siren shell": _entry("artifact", 1, hands=0, abilities=["charm"]),
}
_ONE_USE = {
    "key": _entry("one-use", 6, abilities=["key"]),
    "healing potion": _entry("one-use", 4, abilities=["heal"]),
    "bomb": _entry("one-use", 6, abilities=["boost"]),
    "fire scroll": _entry("one-use", 3, abilities=["fire"]),
    "stun scroll": _entry("one-use", 2, abilities=["stun"]),
}

PRACTICE = {"dice": {**_MONSTERS, **_CLASSES, **_EQUIPMENT, **_ARTIFACTS, **_ONE_USE}}


BUILT_IN = {Dice.PRACTICE: PRACTICE, Dice.BOX: BOX}
