"""Things drawn once and laid on the table many times."""

from typing import NamedTuple

import cv2
import numpy as np

from dicekeeper.vision.dice import Image


class Cutout(NamedTuple):
    colour: Image
    """Already multiplied by its opacity."""
    clear: Image
    """How much of the table shows through."""
    left: int
    top: int

    @classmethod
    def of(cls, pixels: Image, left: float, top: float) -> "Cutout":
        """From blue, green, red and opacity."""
        colour = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
        clear = cv2.cvtColor(~pixels[..., 3], cv2.COLOR_GRAY2BGR)
        return cls(np.asarray(colour), np.asarray(clear), round(left), round(top))

    def lay_on(self, picture: Image, across: float = 0, down: float = 0) -> None:
        left, top = self.left + round(across), self.top + round(down)
        height, width = self.colour.shape[:2]
        under = picture[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        if under.size:
            row, column = max(0, -top), max(0, -left)
            part = np.s_[row : row + under.shape[0], column : column + under.shape[1]]
            behind = cv2.multiply(under, self.clear[part], scale=1 / 255)
            under[:] = cv2.add(behind, self.colour[part])
