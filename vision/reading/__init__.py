"""Pictures in, dice out."""

from dicekeeper.vision.reading.networks.runtime import BadModel
from dicekeeper.vision.reading.reader import DiceReader
from dicekeeper.vision.reading.viewpoint import Viewpoint

__all__ = ["BadModel", "DiceReader", "Viewpoint"]
