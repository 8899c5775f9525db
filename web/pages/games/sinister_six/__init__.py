"""Sinister 6 in the browser."""
