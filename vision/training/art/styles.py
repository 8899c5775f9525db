"""The ways a dice maker might print the same icon: solid, outlined, bolder, reversed out."""

from random import Random

import cv2
import numpy as np

from vision.training.art.tiles import TILE, Mask, Tile, fitted, is_plain, plain, silhouette
from vision.warps import warp_of


def restyled(tile: Tile, random: Random) -> Tile:
    """Still the same subject, but another artist's."""
    if not is_plain(tile) and random.random() < 0.4:
        tile = plain(_one_ink(tile))
    if is_plain(tile):
        tile = plain(_inked_anew(tile, random))
    warp = warp_of((TILE / 2, TILE / 2), (TILE, TILE), random.choice([0, 0, 0, 45, -45]))
    warp[:, :2] += [[random.gauss(0, 0.07) for _ in range(2)] for _ in range(2)]
    tile = fitted(np.asarray(cv2.warpAffine(tile, warp, (2 * TILE, 2 * TILE))))
    if is_plain(tile) and random.random() < 0.08:
        tile = on_a_disc(tile, filled=random.random() < 0.6)
    return tile[:, ::-1] if random.random() < 0.5 else tile


def _one_ink(tile: Tile) -> Mask:
    edges = cv2.dilate(cv2.Canny(tile[..., :3].copy(), 120, 260), np.ones((2, 2), np.uint8))
    return np.asarray(cv2.subtract(tile[..., 3].copy(), edges))


def _inked_anew(tile: Tile, random: Random) -> Mask:
    ink, whole = np.ascontiguousarray(tile[..., 3]), silhouette(tile)
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (random.choice([3, 5, 7]),) * 2)
    core = cv2.erode(whole, pen)
    style = random.random()
    if style < 0.1:
        return whole
    if style < 0.3 and core.sum() > 0.45 * whole.sum():
        # Solid and outlined drawings trade places.
        return np.asarray(cv2.max(cv2.subtract(whole, core), cv2.subtract(whole, ink)))
    if style < 0.38 and core.sum() > 0.45 * whole.sum():
        return np.asarray(cv2.subtract(whole, core))
    if style < 0.48:
        return np.asarray(cv2.dilate(ink, np.ones((2, 2), np.uint8)))
    thinner = np.asarray(cv2.erode(ink, np.ones((3, 3), np.uint8)), np.uint8)
    return thinner if style < 0.6 and thinner.sum() > 0.5 * ink.sum() else ink


def on_a_disc(tile: Tile, *, filled: bool) -> Tile:
    disc = np.zeros((TILE, TILE), np.uint8)
    rim = cv2.FILLED if filled else 3
    cv2.circle(disc, (TILE // 2, TILE // 2), TILE // 2 - 3, 255, rim, cv2.LINE_AA)
    inner = np.pad(fitted(tile, 44)[..., 3], 10)
    return plain(np.asarray(cv2.absdiff(disc, inner)))
