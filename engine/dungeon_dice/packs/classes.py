"""The three classes of the Guilds rulebook. The Wizard's staff is our guess (G-2)."""

ROGUE = {"sort": "class", "needs": ["whip", "dagger"], "abilities": ["pick-lock", "secret-passage"]}
WIZARD = {"sort": "class", "needs": ["staff"], "abilities": ["memorize", "summon"]}
KNIGHT = {
    "sort": "class",
    "needs": ["sword + armor", "spear + armor"],
    "abilities": ["rescue", "inspire"],
}
