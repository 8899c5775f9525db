"""The published dice, as far as we know them: names and traits, and not one face."""

from engine.dungeon_dice.packs.classes import KNIGHT, ROGUE, WIZARD

_TRAITS = {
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
_GEAR = {
    "sword": ["sword"],
    "spear": [],
    "whip": [],
    "dagger": ["throw"],
    "staff": ["focus"],
    "hammer": ["hammer"],
    "axe": [],
    "armor": ["armor"],
}
_ONE_USE = {
    "key": ["key"],
    "healing potion": ["heal"],
    "strength potion": ["boost"],
    "bomb": ["boost"],
    "scroll": ["fire", "stun", "toad", "pain"],
}

BOX = {
    "dice": {
        **{name: {"sort": "monster", "abilities": traits} for name, traits in _TRAITS.items()},
        "mummy": {"sort": "monster", "abilities": ["void"], "immune": ["void"]},
        "slime": {"sort": "monster", "heals": 1},
        "treasure": {"sort": "treasure"},
        "trap": {"sort": "trap"},
        "rogue": ROGUE,
        "wizard": {**WIZARD, "ask": True},
        "knight": KNIGHT,
        **{
            name: {"sort": sort, "gear": gear, "abilities": symbols, "ask": True}
            for gear, symbols in _GEAR.items()
            for name, sort in ((gear, "equipment"), (f"artifact {gear}", "artifact"))
        },
        **{name: {"sort": "one-use", "abilities": use} for name, use in _ONE_USE.items()},
        "curse": {"sort": "curse"},
    }
}
