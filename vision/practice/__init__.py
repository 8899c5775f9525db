"""A simulated table, drawn with OpenCV alone. Its pictures are read like any camera's."""

from dicekeeper.vision.practice.cubes import Cube, ink_for
from dicekeeper.vision.practice.pieces import Piece
from dicekeeper.vision.practice.tabletop import Tabletop

__all__ = ["Cube", "Piece", "Tabletop", "ink_for"]
