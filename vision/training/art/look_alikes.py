"""Families of made-up symbols that differ in one detail, as the faces of many games' dice do."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.training.art.styles import badged, charged
from dicekeeper.vision.training.art.tiles import TILE, Tile, fitted, is_plain, plain

_PLACES = {2: [[(0, 0), (28, 28)], [(14, 0), (14, 28)]], 3: [[(17, 0), (0, 32), (34, 32)]]}
_SIDES = {2: 34, 3: 30}


def look_alikes(family: int, tiles: Sequence[Tile], random: Random) -> list[Tile]:
    """Three families in four count signs, and the fourth varies one sign."""
    first, second, emblem = random.sample(tiles, 3)
    if family % 4:
        groups = [first, first], [first, second], [second, second], [first] * 3
        return [_side_by_side(group, random) for group in groups]
    first = first if family % 8 else _burst(random)
    ink = np.ascontiguousarray(first[..., 3])
    outline = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8))
    return [
        *(plain(charged(ink, sign, random)) for sign in (second, emblem)),
        first,
        plain(badged(ink, emblem, random)),
        plain(np.asarray(outline)),
    ]


def die_with_look_alikes(family: int, icons: Sequence[Tile], random: Random) -> list[Tile]:
    """Six faces: one family, and other icons for the rest."""
    alike = look_alikes(family, [icon for icon in icons if is_plain(icon)], random)
    return [*alike, *random.sample(icons, 6 - len(alike))]


def _side_by_side(tiles: Sequence[Tile], random: Random) -> Tile:
    mask, side = np.zeros((TILE, TILE), np.uint8), _SIDES[len(tiles)]
    for tile, (x, y) in zip(tiles, random.choice(_PLACES[len(tiles)]), strict=True):
        mask[y : y + side, x : x + side] |= fitted(tile, side)[..., 3]
    return fitted(mask)


def _burst(random: Random) -> Tile:
    points, mask = random.randint(3, 14), np.zeros((4 * TILE, 4 * TILE), np.uint8)
    angles = np.arange(2 * points) * np.pi / points
    reach = np.resize([120, random.uniform(35, 105)], 2 * points)
    outline = (128 + reach[:, None] * np.c_[np.sin(angles), np.cos(angles)]).astype(np.int32)
    cv2.fillPoly(mask, [outline], 255)
    return fitted(mask)
