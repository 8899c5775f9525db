"""Dice Fights, by Woodstock Games. The DF numbers are the house rulings of docs/dice-fights.md."""

from dicekeeper.engine.dice_fights.game import DiceFights

GAME = DiceFights
