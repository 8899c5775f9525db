"""Training pictures for the face classifier: a die's top face, cut as the reader would cut it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dicekeeper import models
from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.evaluation.labels import TrueDie
from dicekeeper.vision.reading.classes import KINDS, PRINTS, is_numeral
from dicekeeper.vision.reading.crops import CROP, MARGIN, TopFace, crop, face_crop, up_hint
from dicekeeper.vision.reading.networks.classifier import DieClassifier
from dicekeeper.vision.training.photos import Photo, RealDice
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.render.canvas import Placed, lay
from dicekeeper.vision.training.render.surfaces import patch_of
from dicekeeper.vision.training.samples.crops import UNLABELLED

SHARES = {
    "pips": 6,
    "symbol": 29,
    "unknown": 36,
    "tens": 2.5,
    "d6": 2.5,
    "d8": 2.5,
    "d10": 4.5,
    "d12": 2.5,
    "d20": 10,
    "d30": 9,
}
"""Mostly what the small classifier is in doubt about. A d4 has no top face."""
_REAL_SHARE = 0.08
_MIRRORED_SHARE = 0.1
_SMALLEST = {"d6": 30, "d20": 42, "d30": 52}
"""Pixels. The print of a smaller die is illegible, and would teach nothing."""
_LARGEST = 100


class FaceSample(NamedTuple):
    picture: Image
    print: int
    icon: int = UNLABELLED
    mirrored: int = UNLABELLED
    """1 or 0, for numerals only."""


class _View(NamedTuple):
    image: Image
    face: TopFace
    kind: str
    print: str
    icon: int | None = None


class FaceSamples:
    def __init__(self, assets: Assets, photos: Sequence[Photo]) -> None:
        self._assets, self._random = assets, assets.random
        self._real_dice = RealDice(photos)
        self._classifier = DieClassifier(models.FOLDER / "classifier.onnx")
        self._real_views: dict[tuple[int, TrueDie], _View | None] = {}

    def draw(self) -> FaceSample:
        random, lens = self._random, self._assets.lens
        real = self._real() if self._real_dice and random.random() < _REAL_SHARE else None
        view = real or self._rendered()
        picture = face_crop(
            view.image, self._misjudged(view.face), view.kind, random.uniform(0, 360)
        )
        if real:
            picture = lens.spoiled(picture, min(1, random.uniform(0.4, 1.3)), harshness=0.7)
        picture = lens.recoloured(picture) if random.random() < 0.4 else picture
        if not is_numeral(view.print):
            icon = UNLABELLED if view.icon is None else view.icon
            return FaceSample(picture, PRINTS.index(view.print), icon)
        if random.random() < _MIRRORED_SHARE:
            return FaceSample(np.asarray(cv2.flip(picture, 1)), UNLABELLED, mirrored=1)
        return FaceSample(picture, PRINTS.index(view.print), mirrored=0)

    def _misjudged(self, face: TopFace) -> TopFace:
        """As far off as the small classifier is."""
        random, side = self._random, math.sqrt(face.area)
        slack = 2.2 if random.random() < 0.15 else 1
        x, y = (middle + random.gauss(0, 0.035 * slack) * side for middle in face.centre)
        lean = Lean(*(part + random.gauss(0, 0.045 * slack) for part in face.lean))
        return TopFace((x, y), face.area * math.exp(random.gauss(0, 0.1 * slack)), lean)

    def _rendered(self) -> _View:
        assets, random, sprite = self._assets, self._random, self._assets.dice.take()
        assert sprite.kind is not None
        assert sprite.marks is not None
        size = random.uniform(_SMALLEST.get(sprite.kind, 36), _LARGEST)
        side = round(MARGIN * size)
        die = Placed.at(sprite, side / 2, side / 2, size, random.gauss(0, 9), assets.any_stretch())
        things = [die]
        if random.random() < 0.2:
            other = Placed.at(assets.dice.borrow(), 0, 0, size)
            gap = random.uniform(-0.25, 0) * size
            things.insert(
                random.randrange(2), other.touching(die, random.uniform(0, math.tau), gap)
            )
        picture = patch_of(assets.surfaces.take(), side, side, random.uniform(0.5, 2), random)
        lay(picture, things, self._assets.any_shadow())
        picture = assets.lens.in_gloom(picture) if random.random() < 0.05 else picture
        mask = cv2.warpAffine(sprite.marks, die.warp, (side, side))[..., 0] / np.float32(255)
        face = TopFace.marked(mask, die.box, die.lean)
        picture = assets.lens.spoiled(picture, harshness=random.uniform(0.4, 1))
        return _View(picture, face, sprite.kind, sprite.print, sprite.icon)

    def _real(self) -> _View | None:
        photo, die = self._real_dice.any(self._random)
        if (key := (id(photo), die)) not in self._real_views:
            self._real_views[key] = self._real_view(photo, die)
        return self._real_views[key]

    def _real_view(self, photo: Photo, die: TrueDie) -> _View | None:
        """No label marks the top face, so the shipped classifier does, where it reads it right."""
        print_, box = photo.print_of(die), die.box or Box(0, 0, CROP, CROP)
        hint = up_hint(Lean.at_tilt(photo.tilt) if photo.tilt else None)
        looks = self._classifier([crop(photo.image, box)], [hint])
        kind = KINDS[looks.kinds[0].argmax()]
        if PRINTS[looks.prints[0].argmax()] != print_ or print_ is None or kind == "d4":
            return None
        face = TopFace.marked(looks.marks[0, 0], box, Lean(*looks.top[0].tolist()))
        return _View(photo.image, face, kind, print_)
