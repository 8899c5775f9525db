"""Digits out of Fontsource's packages."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.training.art import npm
from vision.training.art.tiles import Mask

DIGIT_CELL = 80
"""Each digit is drawn in a square of this side, on a common baseline."""


def package(font: str) -> str:
    return f"@fontsource/{font}@5"


def digit_sets(font: str, folder: Path) -> Iterator[Mask]:
    """The digits 0 to 9 in each weight that a dice maker might choose."""
    for file in npm.files(package(font), ["files/*-latin-[3457]00-normal.woff"], folder):
        face = ImageFont.truetype(io.BytesIO(file), 56)
        yield np.stack([_drawn(digit, face) for digit in "0123456789"])


def _drawn(digit: str, face: ImageFont.FreeTypeFont) -> Mask:
    cell = Image.new("L", (DIGIT_CELL, DIGIT_CELL))
    ImageDraw.Draw(cell).text((DIGIT_CELL / 2, 60), digit, fill=255, font=face, anchor="ms")
    return np.asarray(cell)
