"""The shipped weights. MODEL_CARD.md says what they learned from and how well they read."""

from pathlib import Path

FOLDER = Path(__file__).parent
