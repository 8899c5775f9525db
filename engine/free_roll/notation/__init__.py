"""Dice notation: reading it, asking for its dice, and adding them up."""
