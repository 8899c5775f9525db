"""One picture of the table, and when it was taken."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from dicekeeper.vision.dice import Image

_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True, eq=False, slots=True)
class Frame:
    image: Image
    time: float
    """Seconds on the source's own clock."""
    photo: bool = False
    """Taken on purpose, of dice at rest: there is no next frame to wait for."""
    key: str | None = None
    """Tells a folder's photos apart. One that is only shown, and not played, has none."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.image.shape[1], self.image.shape[0]


class Orientation(NamedTuple):
    """How a camera's pictures are put right: flipped from left to right, and then turned."""

    flip: bool = False
    rotation: int = 0
    """Degrees clockwise."""

    def of(self, frame: Frame) -> Frame:
        image = cv2.flip(frame.image, 1) if self.flip else frame.image
        if self.rotation:
            image = cv2.rotate(image, _TURNS[self.rotation])
        return frame if image is frame.image else replace(frame, image=np.asarray(image, np.uint8))


def same_picture(one: Image, other: Image) -> bool:
    """A sensor never gives the same picture twice, so a sample of the rows tells."""
    same_middle = one[len(one) // 2].tobytes() == other[len(other) // 2].tobytes()
    return same_middle and np.array_equal(one[::16], other[::16])
