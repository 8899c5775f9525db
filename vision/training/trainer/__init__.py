"""The training loop, and the export that follows it."""
