"""Pictures in, dice out."""

from vision.reading.network import BadModel
from vision.reading.reader import DiceReader

__all__ = ["BadModel", "DiceReader"]
