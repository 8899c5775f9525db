"""The names of sets and faces, tidied."""

import unicodedata

from dicekeeper.vision.dice import UNKNOWN
from dicekeeper.vision.reading.classes import NOT_A_DIE
from dicekeeper.vision.teaching.errors import BadName

LONGEST_NAME = 40


def set_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise BadName(f"A name needs 1 to {LONGEST_NAME} letters, digits or signs.")
    return name


def face_name(text: str) -> str:
    """In lower case, as the games spell their faces."""
    name = set_name(text).lower()
    if name in (UNKNOWN, NOT_A_DIE):
        raise BadName(f"“{name}” is what Dicekeeper says of other things. Choose another name.")
    return name
