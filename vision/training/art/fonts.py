"""Digits and text out of Fontsource's packages."""

import io
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dicekeeper.vision.training.art import npm
from dicekeeper.vision.training.art.tiles import Mask

DIGIT_CELL = 80
"""Each digit is drawn in a square of this side, on a common baseline."""


def package(font: str) -> str:
    return f"@fontsource/{font}@5"


def weights(font: str, folder: Path) -> Iterator[ImageFont.FreeTypeFont]:
    """Each that a dice maker might choose."""
    for file in npm.files(package(font), ["files/*-latin-[3457]00-normal.woff"], folder):
        yield ImageFont.truetype(io.BytesIO(file), 56)


def digit_set(face: ImageFont.FreeTypeFont) -> Mask:
    return np.stack([_drawn(digit, face) for digit in digits])


def prose(face: ImageFont.FreeTypeFont, random: Random) -> Mask:
    """One long line of made-up words and numbers."""

    def word() -> str:
        letters = random.choice([ascii_lowercase, ascii_lowercase, ascii_uppercase, digits + "00."])
        return "".join(random.choices(letters, k=random.randint(1, 6)))

    line = Image.new("L", (3000, 60))
    text = " ".join(random.choice([word(), word().capitalize()]) for _ in range(60))
    ImageDraw.Draw(line).text((0, 48), text, fill=255, font=face, anchor="ls")
    return np.asarray(line)


def _drawn(digit: str, face: ImageFont.FreeTypeFont) -> Mask:
    cell = Image.new("L", (DIGIT_CELL, DIGIT_CELL))
    ImageDraw.Draw(cell).text((DIGIT_CELL / 2, 60), digit, fill=255, font=face, anchor="ms")
    return np.asarray(cell)
