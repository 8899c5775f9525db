"""Dice that their owner has shown to Dicekeeper, face by face."""

from vision.teaching.archive import packed, unpacked
from vision.teaching.dice_set import BadSet, DiceSet, Example
from vision.teaching.shelf import NoSuchSet, Shelf

__all__ = ["BadSet", "DiceSet", "Example", "NoSuchSet", "Shelf", "packed", "unpacked"]
