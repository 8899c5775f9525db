"""Playing Dice Fights well: exact odds for people, and an opponent for those who are alone."""
