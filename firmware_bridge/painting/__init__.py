"""Scenes in, pictures out. Only the animator reads the clock: the rest count in ticks."""
