"""A simulated table, drawn with OpenCV alone. Its pictures are read like any camera's."""

from vision.practice.cubes import Cube, ink_for
from vision.practice.pieces import Piece
from vision.practice.tabletop import Tabletop

__all__ = ["Cube", "Piece", "Tabletop", "ink_for"]
