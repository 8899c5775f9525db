"""Our own invention, for ordinary d6. Only names and traits come from the published game."""

from engine.dungeon_dice.packs.classes import KNIGHT, ROGUE, WIZARD


def _die(sort: str, count: int, sides: str = "", **more: object) -> dict[str, object]:
    return {"sort": sort, "count": count, "sides": sides.split(", ") if sides else [], **more}


def _class_sides(ability: str) -> list[str]:
    """The 1 stands for the face that lists the equipment, which counts nothing (G-3)."""
    return ["0", "2", "3", f"4 {ability}", f"5 {ability}", f"6 {ability}"]


_MONSTERS = {
    "slime": _die("monster", 2, "1, 1, 1, 2, 2, potion", heals=1),
    "goblin": _die("monster", 3, "1, 1, 2, 2, 3, chest"),
    "bat": _die("monster", 1, "1 gust, 1 gust, 2 gust, 2 gust, 3 gust, chest"),
    "skeleton": _die("monster", 2, "2 sword, 2 armor, 3 sword, 3 armor, 4 sword armor, chest"),
    "witch": _die("monster", 1, "2 scroll, 2 scroll, 3 scroll, 3 scroll, 4 scroll red, potion"),
    "ghost": _die("monster", 1, "3 drain, 3 drain, 4 drain red, 4 drain red, 5 drain red, potion"),
    "siren": _die("monster", 2, "2, 3, 3, 4, 4 red, chest", abilities=["charm"]),
    "octopus": _die("monster", 2, "2 tangle, 2 tangle, 3 tangle, 3 tangle, 4 tangle red, chest"),
    "ogre": _die("monster", 2, "3, 4, 4, 5, 5 red, locked-chest"),
    "minotaur": _die(
        "monster", 2, "3 execute, 4 execute, 4 execute, 5 execute red, 5 execute red, locked-chest"
    ),
    "mummy": _die(
        "monster",
        2,
        "3 void, 3 void, 4 void red, 4 void red, 5 void black, locked-chest",
        immune=["void"],
    ),
    "dragon": _die(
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
    "sword": _die("equipment", 4, "1, 2, 3, 4, 5 sword, 6 sword", gear="sword"),
    "spear": _die("equipment", 2, "1, 2, 3, 4, 5, 6 armor", gear="spear"),
    "whip": _die("equipment", 2, "1 tangle, 2 tangle, 3, 4, 5, 6", gear="whip"),
    "dagger": _die("equipment", 3, gear="dagger", abilities=["throw"]),
    "staff": _die("equipment", 3, gear="staff", abilities=["focus"]),
    "hammer": _die("equipment", 1, gear="hammer", abilities=["hammer"]),
    "great axe": _die("equipment", 1, "5, 6, 7, 8, 9 execute, 10 execute", gear="axe", hands=2),
    "armor": _die("equipment", 5, "1 armor, 2 armor, 3, 4, 5, 6", gear="armor"),
    "lyre": _die("equipment", 1, abilities=["charm"]),
}
_ARTIFACTS = {
    "night blade": _die("artifact", 2, "1 void, 2 void, 3 void, 4, 5, 6", gear="sword"),
    "storm spear": _die("artifact", 1, "1 gust, 2 gust, 3 gust, 4, 5, 6", gear="spear"),
    "leech knife": _die("artifact", 1, "1 drain, 2 drain, 3 drain, 4, 5, 6", abilities=["throw"]),
    "ember staff": _die("artifact", 2, "1 fire, 2 fire, 3 fire, 4, 5, 6", abilities=["focus"]),
    "dragon mail": _die("artifact", 2, "1 armor, 2 armor, 3 armor, 4 armor, 5, 6", gear="armor"),
    "siren shell": _die("artifact", 1, hands=0, abilities=["charm"]),
}
_ONE_USE = {
    "key": _die("one-use", 6, abilities=["key"]),
    "healing potion": _die("one-use", 4, abilities=["heal"]),
    "bomb": _die("one-use", 6, abilities=["boost"]),
    "fire scroll": _die("one-use", 3, abilities=["fire"]),
    "stun scroll": _die("one-use", 2, abilities=["stun"]),
}

PRACTICE = {"dice": {**_MONSTERS, **_CLASSES, **_EQUIPMENT, **_ARTIFACTS, **_ONE_USE}}
