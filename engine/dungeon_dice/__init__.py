"""Dungeon Dice and its Guilds expansion, by Potluck Games.

The DD and G numbers are the house rulings of docs/dungeon-dice.md.
"""

from dicekeeper.engine.dungeon_dice.game import DungeonDice

GAME = DungeonDice
