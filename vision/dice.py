"""What a reading is: the plain values that leave the models."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[np.uint8]
"""Height x width x 3, upright, in OpenCV's blue-green-red order."""

SIDES = {"d4": 4, "d6": 6, "d8": 8, "d10": 10, "d12": 12, "d20": 20, "d30": 30}
SYMBOLS = ("sword", "shield", "bag")
UNKNOWN = "unknown"


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: tuple[float, float]) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def shared_area(self, other: "Box") -> float:
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0.0, width) * max(0.0, height)

    def overlap(self, other: "Box") -> float:
        """Intersection over union."""
        shared = self.shared_area(other)
        return shared / (self.area + other.area - shared) if shared else 0.0


class Guess(NamedTuple):
    face: str
    chance: float


@dataclass(frozen=True, slots=True)
class Die:
    box: Box
    kind: str
    face: str
    colour: str
    confidence: float
    sure: bool
    guesses: tuple[Guess, ...] = ()
    """The likeliest faces, best first, beginning with `face`."""

    def as_json(self) -> dict[str, object]:
        return {
            "box": [round(edge) for edge in self.box],
            "kind": self.kind,
            "face": self.face,
            "colour": self.colour,
            "confidence": round(self.confidence, 3),
            "sure": self.sure,
        }
