"""The pages and dialogs that are used during a game."""
