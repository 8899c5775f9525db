"""Whole tables: dice scattered and touching, among clutter."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.render.canvas import Placed, lay
from dicekeeper.vision.training.render.sprite import Sprite
from dicekeeper.vision.training.render.surfaces import patch_of


class Scene(NamedTuple):
    picture: Image
    """As it lies on the table: no lens has spoiled it yet."""
    dice: list[Placed]


def tray_of_dice(assets: Assets, x: float, y: float, size: float) -> list[Placed]:
    """The tray comes first. From afar it looks like one die, and its dice like pips."""
    random, dice = assets.random, list[Placed]()
    turn = random.choice([random.gauss(0, 4), random.uniform(0, 360)])
    die_size, sprite = size * random.uniform(0.09, 0.19), assets.dice.borrow()
    all_alike = random.random() < 0.6
    for _ in range(random.choice([0, 1, 2, 3, 5, 6, 9])):
        sprite = sprite if all_alike else assets.dice.borrow()
        across, down = (middle + random.uniform(-0.27, 0.27) * size for middle in (x, y))
        die = Placed.at(sprite, across, down, die_size, assets.any_turn(sprite))
        dice += [] if any(die.covers(other) for other in dice) else [die]
    return [Placed.at(assets.trays.take(), x, y, size, turn), *dice]


def bowl(picture: Image, random: Random) -> Image:
    """The rings of light and shade in a cup or a bowl. They fill the picture."""
    height, width = picture.shape[:2]
    x, y = (length * random.gauss(0.5, 0.06) for length in (width, height))
    reach = np.hypot(*np.meshgrid(np.arange(width) - x, np.arange(height) - y)) / max(width, height)
    rings = np.sort([random.uniform(0.2, 0.7) for _ in range(random.randint(3, 12))])
    # Its floor lies in shade, and its rim catches the light.
    rim = random.triangular(0, 170, 60)
    light = np.interp(reach, [0, *rings], [0, *(r * rim * random.uniform(0.6, 1.8) for r in rings)])
    return np.asarray((picture + light[..., None]).clip(0, 255), np.uint8)


def coloured_like(sprite: Sprite, table: Image, contrast: float = 0.4) -> Image:
    """A white die on a white cloth has little but its print and its shadow to show."""
    plastic = np.median(sprite.pixels[24:72:4, 24:72:4, :3], axis=(0, 1))
    faded = np.column_stack(
        [contrast * np.eye(3), plastic - contrast * np.array(cv2.mean(table)[:3])]
    )
    return np.asarray(cv2.transform(table, faded))


def scatter(
    assets: Assets,
    things: Sequence[tuple[Sprite, float]],
    width: int,
    height: int,
    *,
    crowding: float = 0.3,
    overhang: bool = False,
    heaped: bool = False,
) -> Scene:
    """Lays each sprite at its size. One that finds no room is left out.

    `crowding` is the chance that a thing touches another, and with `overhang` the edge may cut it.
    `heaped` things hide part of those behind them, as they do from a low camera.
    """
    random = assets.random
    stretch = assets.any_stretch()
    laid: list[Placed] = []
    for sprite, size in things:
        rim = 0.1 * size if overhang else 0.55 * size
        for _ in range(12):
            x, y = random.uniform(rim, width - rim), random.uniform(rim, height - rim)
            thing = Placed.at(sprite, x, y, size, assets.any_turn(sprite), stretch)
            if laid and random.random() < crowding:
                gap = random.uniform(-0.45 if heaped else -0.2, 0.05) * size
                thing = thing.touching(random.choice(laid), random.uniform(0, math.tau), gap)
                x, y = thing.box.centre
            inside = rim <= x <= width - rim and rim <= y <= height - rim
            if inside and all(thing.covers(other) < (0.3 if heaped else 0.07) for other in laid):
                laid.append(thing)
                break
    picture = patch_of(assets.surfaces.take(), width, height, random.uniform(0.5, 1.8), random)
    if laid and random.random() < 0.15:
        picture = coloured_like(laid[0].sprite, picture)
    lay(picture, sorted(laid, key=lambda thing: thing.box.bottom), assets.any_shadow())
    return Scene(picture, [thing for thing in laid if thing.sprite.kind])
