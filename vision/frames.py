"""One picture of the table, and when it was taken."""

from dataclasses import dataclass

import numpy as np

from vision.dice import Image


@dataclass(frozen=True, eq=False, slots=True)
class Frame:
    image: Image
    time: float
    """Seconds on the source's own clock."""
    photo: bool = False
    """Taken on purpose, of dice at rest: there is no next frame to wait for."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.image.shape[1], self.image.shape[0]


def same_picture(one: Image, other: Image) -> bool:
    """A sensor never gives the same picture twice, so a sample of the rows tells."""
    return np.array_equal(one[::16], other[::16])
