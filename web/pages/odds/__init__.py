"""Odds for Dice Fights."""

from web.pages.odds.routes import blueprint

__all__ = ["blueprint"]
