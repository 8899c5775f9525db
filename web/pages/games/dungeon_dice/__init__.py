"""Dungeon Dice in the browser."""
