"""The two packs that we ship, written as an owner would write them."""

from engine.dungeon_dice.options import Dice
from engine.dungeon_dice.packs.box import BOX
from engine.dungeon_dice.packs.practice import PRACTICE

BUILT_IN = {Dice.PRACTICE: PRACTICE, Dice.BOX: BOX}
