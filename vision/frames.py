"""One picture of the table, and when it was taken."""

from dataclasses import dataclass

from vision.dice import Image


@dataclass(frozen=True, slots=True)
class Frame:
    image: Image
    time: float
    """Seconds on the source's own clock."""
    photo: bool = False
    """Taken on purpose, of dice at rest: there is no next frame to wait for."""
