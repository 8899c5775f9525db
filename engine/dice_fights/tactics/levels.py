"""How hard the computer tries."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    STRONG = "strong"
