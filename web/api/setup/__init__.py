"""The routes that set the table up: its devices, and the owner's files."""
