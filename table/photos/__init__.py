"""Rolls that come as a picture: playing one, and keeping its evidence."""
