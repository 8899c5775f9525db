"""Dice that their owner has shown to Dicekeeper, face by face."""

from dicekeeper.vision.teaching.archive import packed, unpacked
from dicekeeper.vision.teaching.dice_set import DiceSet
from dicekeeper.vision.teaching.errors import BadSet, NoSuchSet
from dicekeeper.vision.teaching.example import Example
from dicekeeper.vision.teaching.store import DiceSetStore

__all__ = ["BadSet", "DiceSet", "DiceSetStore", "Example", "NoSuchSet", "packed", "unpacked"]
