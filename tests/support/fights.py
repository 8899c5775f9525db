"""Dice Fights in shorthand: x is a sword, o a shield and $ a bag."""

from dicekeeper.engine.record import Record
from dicekeeper.engine.rolls import Rolled

FACES = {"x": "sword", "o": "shield", "$": "bag"}
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def faces(spelled):
    return [FACES[letter] for letter in spelled]


def dice(spelled):
    return [Rolled(face) for face in faces(spelled)]


def move(kind, player, **fields):
    return {"type": kind, "player": player, **fields}


def roll(player, spelled, kind="roll"):
    return move(kind, player, faces=faces(spelled))


def given(player, **totals):
    return [move("override", player, total=name, value=value) for name, value in totals.items()]


def kept(*rolls):
    """Everyone rolls, and keeps what they rolled."""
    keeps = [move("keep", player) for player in range(len(rolls))]
    return [roll(player, spelled) for player, spelled in enumerate(rolls)] + keeps


def fight(*moves, players=2, **options):
    return {"game": "dice-fights", "players": NAMES[:players], "options": options, "moves": moves}


def start(table, *moves, **setup):
    return table.start(Record(**fight(*moves, **setup))).id


def play(table, raw, **how):
    return table.play(table.current.id, table.current.game.parse_move(raw), **how)


def each(table, total):
    return [getattr(fighter, total) for fighter in table.current.state.players]
