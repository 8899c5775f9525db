"""Free roll: no rules, only dice, their notation, and counters that the players define."""

from dicekeeper.engine.free_roll.game import FreeRoll

GAME = FreeRoll
