"""Pictures in, dice out. Knows no game."""
