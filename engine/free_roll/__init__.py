"""Free roll: no rules, only dice, their notation, and counters that the players define."""

from engine.free_roll.game import FreeRoll

GAME = FreeRoll
