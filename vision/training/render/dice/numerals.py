"""Numerals as dice carry them: one or two digits, a mark on 6 and 9, three to a face on a d4."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from dicekeeper.vision.training.art.tiles import TILE, Mask, Tile, plain
from dicekeeper.vision.warps import warp_of


@dataclass(frozen=True, eq=False)
class Typeface:
    glyphs: tuple[Mask, ...]

    @classmethod
    def of(cls, digits: Mask) -> "Typeface":
        """Trims the cells, keeping their common top and bottom."""
        _, top, _, height = cv2.boundingRect(digits.max(0))
        spans = [cv2.boundingRect(digit)[::2] for digit in digits]
        return cls(
            tuple(
                digit[top : top + height, left : left + width]
                for digit, (left, width) in zip(digits, spans, strict=True)
            )
        )


@lru_cache(maxsize=20_000)
def numeral(typeface: Typeface, text: str, mark: str = "") -> Tile:
    """A digit is half as high as the tile. `mark` is `bar`, `dot`, `dot-below` or nothing."""
    gap = np.zeros((len(typeface.glyphs[0]), 4), np.uint8)
    word = np.hstack([part for digit in text for part in (typeface.glyphs[int(digit)], gap)][:-1])
    height = TILE // 2
    width = min(round(word.shape[1] * height / len(word)), round(height * 1.4))
    left, top = (TILE - width) // 2, TILE // 4 - 2 * (mark in ("bar", "dot-below"))
    mask = np.zeros((TILE, TILE), np.uint8)
    mask[top : top + height, left : left + width] = cv2.resize(
        word, (width, height), interpolation=cv2.INTER_AREA
    )
    bottom = top + height
    if mark == "bar":
        mask[bottom + 3 : bottom + 7, left + 1 : left + width - 1] = 255
    elif mark:
        place = (left + width + 4, bottom - 3) if mark == "dot" else (TILE // 2, bottom + 6)
        cv2.circle(mask, place, 3, 255, cv2.FILLED, cv2.LINE_AA)
    return plain(mask)


def d4_face(typeface: Typeface, values: list[int], height: float, offset: float) -> Mask:
    """Each value points at its corner, anticlockwise from the top.

    The tile spans four face radii, and `height` and `offset` are in face radii. A positive offset
    sets the numerals by their corners (read at the tip), a negative one by the opposite edges.
    """
    side, radius = 2 * TILE, TILE / 2
    face = np.zeros((side, side), np.uint8)
    for corner, value in enumerate(values):
        angle = 120 * corner
        toward = np.array([-np.sin(np.radians(angle)), -np.cos(np.radians(angle))])
        warp = warp_of((TILE / 2, TILE / 2), tuple(TILE + toward * offset * radius), angle, height)
        glyph = np.ascontiguousarray(numeral(typeface, str(value))[..., 3])
        face |= np.asarray(cv2.warpAffine(glyph, warp, (side, side)), np.uint8)
    return face
