"""One die, shown to teach its face. It is kept as a picture, for any later model to learn from."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.reading.crops import crop
from dicekeeper.vision.teaching.names import face_name

SIDE = 128
DIE = Box(24, 24, 104, 104)
"""Where the die lies in an example. The rim lets it be turned without showing corners."""


@dataclass(frozen=True)
class Example:
    face: str
    png: bytes = field(repr=False)
    origin: str = ""
    """The die of a roll that it was learned from. Empty if it was taught on purpose."""
    lean: Lean | None = None
    """Of its top face. Under a tilted camera, the picture alone cannot say which face that is."""

    @classmethod
    def cut(cls, face: str, image: Image, box: Box, lean: Lean | None = None) -> "Example":
        return cls(face_name(face), cut_out(image, box), lean=lean)

    @cached_property
    def id(self) -> str:
        """Two rolls of one photo give two examples, so that each can be taken back alone."""
        return hashlib.sha256(self.png + self.origin.encode()).hexdigest()[:16]

    @property
    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.png, np.uint8), cv2.IMREAD_COLOR))


def cut_out(image: Image, box: Box) -> bytes:
    """The PNG of an example."""
    picture = crop(image, box, side=SIDE, margin=SIDE / DIE.size)
    return cv2.imencode(".png", picture)[1].tobytes()


def examples_in(image: Image, face: str, reader: DiceReader) -> list[Example]:
    """Every die in the picture shows this face.

    Strange artwork can make a die look like no die, so a lone detection is trusted all the same.
    """
    likely = [die for die in reader.read(image) if sum(each.chance for each in die.guesses) > 0.5]
    examples = [Example.cut(face, image, die.box, die.lean) for die in likely]
    return examples or [Example.cut(face, image, box) for box in reader.find(image)[:1]]
