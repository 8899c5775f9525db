"""Fits the figures in `calibration.json`, on pictures that training never saw."""
