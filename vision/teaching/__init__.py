"""Dice that their owner has shown to Dicekeeper, face by face."""

from vision.teaching.archive import packed, unpacked
from vision.teaching.dice_set import DiceSet
from vision.teaching.errors import BadSet, NoSuchSet
from vision.teaching.example import Example
from vision.teaching.store import DiceSetStore

__all__ = ["BadSet", "DiceSet", "DiceSetStore", "Example", "NoSuchSet", "packed", "unpacked"]
