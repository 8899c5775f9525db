"""The names of faces and dice sets in the reader's language."""

from engine.catalogue import all_games
from engine.text import Text
from web.context import the_snapshot
from web.language import say

BUILT_IN = {
    "sword": Text("Sword"),
    "shield": Text("Shield"),
    "bag": Text("Bag"),
    "blank": Text("Blank"),
}


def face_label(face: str) -> str:
    return say(BUILT_IN[face]).lower() if face in BUILT_IN else face


def face_called(label: str) -> str:
    """Whoever teaches “espada” means the sword that Dice Fights counts."""
    return {face_label(face): face for face in BUILT_IN}.get(label.strip().lower(), label)


def set_label(name: str) -> str:
    """A game's own set has the game's title."""
    snapshot = the_snapshot()
    # Nearly always it is the table's game, which spares the first page from loading the others.
    games = [snapshot.game] if snapshot and str(snapshot.game.title) == name else all_games()
    return next((say(game.title) for game in games if str(game.title) == name), name)
