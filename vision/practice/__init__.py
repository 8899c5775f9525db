"""A simulated table, drawn with OpenCV alone. Its pictures are read like any camera's."""

from vision.practice.cubes import Cube, ink_for
from vision.practice.tabletop import Piece, Tabletop

__all__ = ["Cube", "Piece", "Tabletop", "ink_for"]
