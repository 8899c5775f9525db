"""Sinister 6, by Nebrall Games. The SM numbers are the house rulings of docs/sinister-six.md."""

from dicekeeper.engine.sinister_six.game import SinisterSix

GAME = SinisterSix
