"""One module for each command. Each exposes `command`, and is imported only when it is run."""
