"""Sinister 6, by Nebrall Games. The SM numbers are the house rulings of docs/sinister-six.md."""

from engine.sinister_six.referee import SinisterSix

GAME = SinisterSix
