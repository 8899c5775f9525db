"""Free roll: no rules, only dice, their notation, and counters that the players define."""

from engine.free_roll.referee import FreeRoll

GAME = FreeRoll
