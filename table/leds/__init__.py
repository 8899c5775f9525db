"""The table's LED trackers: shows the game on every board, and remembers how they are set up."""

from dicekeeper.table.leds.device import SCREEN, Leds, summary

__all__ = ["SCREEN", "Leds", "summary"]
