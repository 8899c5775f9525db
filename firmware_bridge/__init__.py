"""Gauges in, serial bytes out. Knows no game."""
