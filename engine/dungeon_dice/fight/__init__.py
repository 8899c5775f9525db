"""A fight, from meeting the monster to victory or defeat."""
