"""Whole tables: dice scattered and touching, among clutter."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vision.dice import Image
from vision.training.render.canvas import Placed, Shadow, lay
from vision.training.render.props import Props
from vision.training.render.sprite import Sprite
from vision.training.render.surfaces import patch_of


class Scene(NamedTuple):
    picture: Image
    """As it lies on the table: no lens has spoiled it yet."""
    dice: list[Placed]


def scatter(
    props: Props,
    things: Sequence[tuple[Sprite, float]],
    width: int,
    height: int,
    *,
    crowding: float = 0.3,
    overhang: bool = False,
) -> Scene:
    """Lays each sprite at its size. One that finds no room is left out.

    `crowding` is the chance that a thing touches another, and with `overhang` the edge may cut it.
    """
    random = props.random
    stretch = math.exp(random.gauss(0, 0.07))
    laid: list[Placed] = []
    for sprite, size in things:
        rim = 0.1 * size if overhang else 0.55 * size
        for _ in range(12):
            x, y = random.uniform(rim, width - rim), random.uniform(rim, height - rim)
            thing = Placed.at(sprite, x, y, size, props.any_turn(sprite), stretch)
            if laid and random.random() < crowding:
                gap = random.uniform(-0.2, 0.05) * size
                thing = thing.touching(random.choice(laid), random.uniform(0, math.tau), gap)
                x, y = thing.box.centre
            inside = rim <= x <= width - rim and rim <= y <= height - rim
            if inside and all(thing.covers(other) < 0.07 for other in laid):
                laid.append(thing)
                break
    picture = patch_of(props.surfaces.take(), width, height, random.uniform(0.5, 1.8), random)
    lay(picture, sorted(laid, key=lambda thing: thing.box.bottom), Shadow.any(random))
    return Scene(picture, [thing for thing in laid if thing.sprite.kind])
