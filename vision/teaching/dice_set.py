"""A named set of examples. They are pictures, so any later model can learn from them again."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from vision.dice import UNKNOWN, Box, Image
from vision.reading.classes import NOT_A_DIE
from vision.reading.classifier import Classifier
from vision.reading.crops import crop
from vision.teaching.head import Head

MOST_EXAMPLES = 1000
LONGEST_NAME = 40
SIDE = 128
DIE = Box(24, 24, 104, 104)
"""Where the die lies in an example. The rim lets it be turned without showing corners."""


class BadSet(ValueError):
    """The message names the cause and the way out."""


class BadName(BadSet):
    pass


class SetFull(BadSet):
    pass


@dataclass(frozen=True)
class Example:
    face: str
    png: bytes = field(repr=False)

    @classmethod
    def cut(cls, face: str, image: Image, box: Box) -> "Example":
        picture = crop(image, box, side=SIDE, margin=SIDE / DIE.size)
        return cls(face_name(face), cv2.imencode(".png", picture)[1].tobytes())

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.png).hexdigest()[:16]

    @property
    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.png, np.uint8), cv2.IMREAD_COLOR))

    @property
    def box(self) -> Box:
        return DIE


@dataclass(frozen=True)
class DiceSet:
    name: str
    examples: tuple[Example, ...] = ()

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(example.face for example in self.examples))

    def showing(self, face: str) -> tuple[Example, ...]:
        return tuple(example for example in self.examples if example.face == face)

    def with_examples(self, more: Iterable[Example]) -> "DiceSet":
        """A picture that is already there takes its new face."""
        examples = {example.id: example for example in (*self.examples, *more)}
        if len(examples) > MOST_EXAMPLES:
            raise SetFull(f"A set holds {MOST_EXAMPLES} examples at most. Remove some first.")
        return replace(self, examples=tuple(examples.values()))

    def without(self, ids: Iterable[str]) -> "DiceSet":
        gone = set(ids)
        return replace(self, examples=tuple(e for e in self.examples if e.id not in gone))

    def fitted(self, classifier: Classifier) -> Head:
        return Head.fit(self.examples, classifier)


def set_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise BadName(f"A name needs 1 to {LONGEST_NAME} letters, digits or signs.")
    return name


def face_name(text: str) -> str:
    """In lower case, as the games spell their faces."""
    name = set_name(text).lower()
    if name in (UNKNOWN, NOT_A_DIE):
        raise BadName(f"“{name}” is what Dicekeeper says of other things. Choose another name.")
    return name
