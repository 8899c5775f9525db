"""Scenes in, pictures out. Pure: time enters only as a count of beats."""
