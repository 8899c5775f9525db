"""Real pictures that show no dice: what rendered dice lie on, and what lies among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.pictures import shrunk
from dicekeeper.vision.training.art.tiles import Tile, fitted
from dicekeeper.vision.training.photos import Photo

CUTOUT = 192
_BACKDROP = 900
_SMALLEST = 64
_FAINTEST = 6
"""Below this mean, a cut-out is a thin line or a black stencil."""
_PATCHES_OF_A_FOLDER = 120


@dataclass(frozen=True)
class Scenery:
    backdrops: Sequence[Image] = ()
    cutouts: Sequence[Tile] = ()
    """Things on a transparent ground, `CUTOUT` pixels square."""

    @classmethod
    def gather(cls, folders: Iterable[Path], photos: Sequence[Photo]) -> "Scenery":
        backdrops = [*(photo.image for photo in photos if not photo.dice), *_bare_patches(photos)]
        cutouts = []
        for picture in _pictures(folders):
            if picture.shape[2] == 4 and picture[..., 3].min() < 128:
                tile = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), np.uint8)
                cutouts.append(fitted(tile, CUTOUT))
            else:
                backdrops.append(np.ascontiguousarray(picture[..., :3]))
        return cls(backdrops, [tile for tile in cutouts if tile[..., :3].mean() > _FAINTEST])


def _pictures(folders: Iterable[Path]) -> Iterator[Image]:
    for file in sorted(file for folder in folders for file in folder.rglob("*")):
        if file.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp"):
            # Our own decoder would flatten the transparency that tells a thing from a backdrop.
            picture = cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_UNCHANGED)
            is_colour = picture is not None and picture.ndim == 3 and picture.dtype == np.uint8
            if picture is not None and is_colour and min(picture.shape[:2]) >= _SMALLEST:
                yield shrunk(np.asarray(picture, np.uint8), _BACKDROP)


def _bare_patches(photos: Sequence[Photo]) -> Iterator[Image]:
    """The tables and game boards of photos with dice, away from those dice."""
    random, folders = Random(0), defaultdict(list)
    for photo in photos:
        if photo.dice and not photo.is_crop:
            folders[photo.folder].append(photo)
    for folder in folders.values():
        for photo in random.choices(folder, k=_PATCHES_OF_A_FOLDER):
            height, width = photo.image.shape[:2]
            side = round(min(height, width) * random.uniform(0.35, 0.5))
            top, left = random.randint(0, height - side), random.randint(0, width - side)
            patch = Box(left, top, left + side, top + side)
            if not any(die.box and die.box.shared_area(patch) for die in photo.dice):
                yield photo.image[top : top + side, left : left + side]
