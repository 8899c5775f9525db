"""The phases of a round, with the effects and prices that they share."""
