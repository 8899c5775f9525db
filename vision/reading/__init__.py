"""Pictures in, dice out."""
