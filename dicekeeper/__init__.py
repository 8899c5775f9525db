"""The command line: builds the table and everything under it, and starts it."""
