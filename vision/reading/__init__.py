"""Pictures in, dice out."""

from vision.reading.networks.runtime import BadModel
from vision.reading.reader import DiceReader
from vision.reading.viewpoint import Viewpoint

__all__ = ["BadModel", "DiceReader", "Viewpoint"]
