"""The pages about past games."""
