"""The ways a dice maker might print the same icon: solid, outlined, bolder, reversed out."""

from random import Random

import cv2
import numpy as np

from dicekeeper.vision.training.art.tiles import (
    TILE,
    Mask,
    Tile,
    fitted,
    is_plain,
    plain,
    silhouette,
)
from dicekeeper.vision.warps import warp_of


def restyled(tile: Tile, emblem: Tile, random: Random) -> Tile:
    """Still the same subject, but another artist's, who may work `emblem` into it."""
    if not is_plain(tile) and random.random() < 0.4:
        tile = plain(_one_ink(tile))
    tile = _bent(tile, random) if random.random() < 0.5 else tile
    if is_plain(tile):
        ink = _inked_anew(tile, random)
        ink = charged(ink, emblem, random) if random.random() < 0.2 else ink
        tile = plain(badged(ink, emblem, random) if random.random() < 0.08 else ink)
        tile = _in_two_inks(tile, random) if random.random() < 0.12 else tile
    warp = warp_of((TILE / 2, TILE / 2), (TILE, TILE), random.choice([0, 0, 0, 45, -45]))
    warp[:, :2] += [[random.gauss(0, 0.07) for _ in range(2)] for _ in range(2)]
    tile = fitted(np.asarray(cv2.warpAffine(tile, warp, (2 * TILE, 2 * TILE))))
    if is_plain(tile) and random.random() < 0.08:
        tile = on_a_disc(tile, filled=random.random() < 0.6)
    return tile[:, ::-1] if random.random() < 0.5 else tile


def _bent(tile: Tile, random: Random) -> Tile:
    """Stretches some rows and columns and squeezes others: a longer neck, a wider foot."""
    steps, knots = np.arange(TILE, dtype=np.float32), np.linspace(0, TILE - 1, 4)
    rows = np.interp(steps, knots, np.add(knots, [0, random.gauss(0, 4), random.gauss(0, 4), 0]))
    widths = np.interp(steps, knots, [random.uniform(1, 1.35) for _ in knots])
    x = TILE / 2 + (steps - TILE / 2) * widths[:, None]
    y = np.repeat(rows[:, None], TILE, axis=1)
    return fitted(np.asarray(cv2.remap(tile, x.astype("f4"), y.astype("f4"), cv2.INTER_LINEAR)))


def charged(ink: Mask, emblem: Tile, random: Random) -> Mask:
    """Another emblem in place of whatever it bears, if it has room for one."""
    depth = cv2.distanceTransform(silhouette(plain(ink)) // 128, cv2.DIST_L2, 3)
    _, room, _, (x, y) = cv2.minMaxLoc(depth)
    half = int(room * random.uniform(0.5, 0.8))
    if half < 6 or not half <= min(x, y) <= max(x, y) <= TILE - half:
        return ink
    ink, inside = ink.copy(), depth > 7
    ink[inside] = 255 * (ink[inside].mean() > 127)
    area = ink[y - half : y + half, x - half : x + half]
    area[:] = cv2.absdiff(area, fitted(emblem, 2 * half)[..., 3].copy())
    return ink


def badged(ink: Mask, emblem: Tile, random: Random) -> Mask:
    """A small sign bitten out of a corner."""
    half = random.randint(8, 12)
    x, y = TILE - half - random.randint(1, 6), random.choice([half + 2, *[TILE - half - 2] * 3])
    ink = np.asarray(cv2.circle(ink.copy(), (x, y), half + 3, 0, cv2.FILLED, cv2.LINE_AA))
    ink[y - half : y + half, x - half : x + half] |= fitted(emblem, 2 * half)[..., 3]
    return ink


def _in_two_inks(tile: Tile, random: Random) -> Tile:
    whole, share = silhouette(tile), tile[..., 3:] / 255
    first, second = (np.array([random.random() for _ in range(3)]) for _ in range(2))
    first, second = random.sample([0.35 * first, 0.5 + 0.5 * second], 2)
    colours = (first * share + second * (1 - share)) * whole[..., None]
    return np.dstack([colours, whole]).astype(np.uint8)


def _one_ink(tile: Tile) -> Mask:
    edges = cv2.dilate(cv2.Canny(tile[..., :3].copy(), 120, 260), np.ones((2, 2), np.uint8))
    return np.asarray(cv2.subtract(tile[..., 3].copy(), edges))


def _inked_anew(tile: Tile, random: Random) -> Mask:
    ink, whole = np.ascontiguousarray(tile[..., 3]), silhouette(tile)
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (random.choice([3, 5, 7]),) * 2)
    core = cv2.erode(whole, pen)
    style = random.random()
    if style < 0.06:
        return whole
    if style < 0.34 and core.sum() > 0.45 * whole.sum():
        # Solid and outlined drawings trade places.
        return np.asarray(cv2.max(cv2.subtract(whole, core), cv2.subtract(whole, ink)))
    if style < 0.44 and core.sum() > 0.45 * whole.sum():
        return np.asarray(cv2.subtract(whole, core))
    if style < 0.52 and ink.sum() > 0.7 * whole.sum():
        thin = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (random.choice([3, 4, 5]),) * 2)
        return np.asarray(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, thin))
    if style < 0.62:
        return np.asarray(cv2.dilate(ink, np.ones((2, 2), np.uint8)))
    thinner = np.asarray(cv2.erode(ink, np.ones((3, 3), np.uint8)), np.uint8)
    return thinner if style < 0.72 and thinner.sum() > 0.5 * ink.sum() else ink


def on_a_disc(tile: Tile, *, filled: bool) -> Tile:
    disc = np.zeros((TILE, TILE), np.uint8)
    rim = cv2.FILLED if filled else 3
    cv2.circle(disc, (TILE // 2, TILE // 2), TILE // 2 - 3, 255, rim, cv2.LINE_AA)
    inner = np.pad(fitted(tile, 44)[..., 3], 10)
    return plain(np.asarray(cv2.absdiff(disc, inner)))
