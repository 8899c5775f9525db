"""The real photos that training learns from, and the part of them held back for validation."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.dice import Box, Image
from vision.evaluation.labels import LABELS, LabelledPicture, TrueDie, read_labels
from vision.pictures import load_picture

MODEL_LABELS = Path(__file__).with_name("labels")
"""Boxes and faces for folders whose own labels lack them. These are model-labelled."""

_HELD_BACK = 0.1
_HELD_BACK_DICE = {"teal d4", "violet d6", "navy d8", "ivory d10", "teal d12", "violet d20"}
"""Where labels name the physical die, one of each kind is held back whole."""
_OBLIQUE = {"pips-board-games", "pips-dice-trays"}
_RUN = 8
_LONGEST_SIDE = 800


@dataclass(frozen=True)
class Photo:
    folder: str
    image: Image
    dice: tuple[TrueDie, ...]

    @property
    def is_crop(self) -> bool:
        """Cut so close that it teaches reading but not finding."""
        return bool(max(self.image.shape[:2]) < 128)

    @property
    def is_oblique(self) -> bool:
        """Taken from lower than the supported mount: a die's front looks larger than its top."""
        return self.folder in _OBLIQUE


def labelled(root: Path, split: str) -> Iterator[tuple[str, LabelledPicture]]:
    """Only `root/train` is ever opened. `split` is `train` or `validation`."""
    for folder in sorted(path.parent for path in (root / "train").glob(f"*/{LABELS}")):
        pictures = read_labels(folder, extra=MODEL_LABELS / f"{folder.name}.jsonl")
        for place, picture in enumerate(sorted(pictures, key=lambda picture: picture.path)):
            # Neighbours in name order look alike, so they stay on one side of the split.
            drawn = zlib.crc32(f"{folder.name}/{place // _RUN}".encode()) % 100 < 100 * _HELD_BACK
            held_back = picture.group in _HELD_BACK_DICE if picture.group else drawn
            if picture.dice is not None and held_back == (split == "validation"):
                yield folder.name, picture


def load_photos(root: Path | None, split: str) -> list[Photo]:
    photos = []
    for folder, picture in labelled(root, split) if root else ():
        photo = _reduced(Photo(folder, load_picture(picture.path), picture.dice or ()))
        if photo.is_crop:
            whole = Box(0, 0, *photo.image.shape[1::-1])
            photo = Photo(folder, photo.image, tuple(d._replace(box=whole) for d in photo.dice))
        if all(die.box for die in photo.dice):
            photos.append(photo)
    return photos


def _reduced(photo: Photo) -> Photo:
    scale = _LONGEST_SIDE / max(photo.image.shape[:2])
    if scale >= 1:
        return photo
    image = cv2.resize(photo.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    dice = (
        die._replace(box=die.box and Box(*(edge * scale for edge in die.box))) for die in photo.dice
    )
    return Photo(photo.folder, np.asarray(image), tuple(dice))
