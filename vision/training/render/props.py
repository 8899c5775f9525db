"""A stock of dice, clutter and surfaces. Making them is slow, so each is used several times."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Generic, TypeVar

from vision.dice import SYMBOLS
from vision.training.art.library import Library
from vision.training.render.clutter import Clutter
from vision.training.render.designs import Design, Designer
from vision.training.render.lens import Lens
from vision.training.render.materials import Material, any_material
from vision.training.render.sprite import Sprite
from vision.training.render.studio import Studio, View
from vision.training.render.surfaces import Weaver
from vision.training.scenery import Scenery

T = TypeVar("T")

# Degrees off vertical. Past half the angle between neighbouring faces, a side face looks on top.
_STEEPEST = {"d4": 52, "d6": 50, "d8": 36, "d10": 27, "d12": 27, "d20": 19, "d30": 16}
_SHARES = {
    "pips": 15,
    "symbol": 23,
    "unknown": 19,
    "percentile": 0.8,
    "d4": 11,
    "d6": 3.5,
    "d8": 4,
    "d10": 8,
    "d12": 4,
    "d20": 8,
    "d30": 9,
}


class Stock(Generic[T]):
    def __init__(self, make: Callable[[], T], random: Random, size: int, uses: float) -> None:
        self._make, self._random, self._uses = make, random, uses
        self._kept: deque[T] = deque(maxlen=size)

    def take(self) -> T:
        # A small stock is refilled faster, or its first few would be seen again and again.
        if len(self._kept) < 64 or self._random.random() * self._uses < 1:
            self._kept.append(self._make())
            return self._kept[-1]
        return self.borrow()

    def borrow(self) -> T:
        """Makes nothing new, if there is anything."""
        return self._random.choice(self._kept) if self._kept else self.take()


class Props:
    def __init__(
        self,
        library: Library,
        seed: int,
        *,
        scenery: Scenery | None = None,
        inventive: bool = False,
        uses: float = 1,
        surface_uses: float = 1,
    ) -> None:
        self.random = random = Random(seed)
        self.designer = Designer(library, random, inventive=inventive)
        self._inventive = inventive
        self.lens = Lens(random)
        self._studio = Studio(random, library.tiles)
        scenery = scenery or Scenery()
        clutter = Clutter(library, scenery.cutouts, random)
        weaver = Weaver(library, scenery, random)
        self.dice = Stock(lambda: self.shoot(self.any_design()), random, 12_000, uses)
        self.clutter = Stock(clutter.thing, random, 2_000, min(6 * uses, 30))
        self.trays = Stock(clutter.tray, random, 200, 6 * uses)
        self.surfaces = Stock(weaver.surface, random, 1_500, surface_uses)

    def any_design(self) -> Design:
        random, designer = self.random, self.designer
        match random.choices(list(_SHARES), list(_SHARES.values()))[0]:
            case "pips":
                return designer.pips()
            case "symbol":
                return designer.symbol(random.choices(SYMBOLS, (4, 3, 4))[0])
            case "unknown":
                return designer.unknown(random.choice(["d6"] * 28 + ["d8", "d10", "d12", "d20"]))
            case "percentile":
                return designer.percentile()
            case kind:
                return designer.numerals(kind)

    def shoot(
        self, design: Design, material: Material | None = None, steepest: float | None = None
    ) -> Sprite:
        random, limit = self.random, steepest or _STEEPEST[design.kind]
        distance = random.choice([random.uniform(5, 12), 20, 30, 50])
        view = View(random.triangular(0, limit, 0.4 * limit), random.uniform(0, 360), distance)
        material = material or any_material(random)
        if self._inventive:
            view = replace(view, one_lamp=random.random() < 0.15)
            is_ornate = design.print.startswith("numeral") and design.kind != "d30"
            if is_ornate and random.random() < (0.3 if design.kind == "d6" else 0.06):
                material = replace(material, ornament=random.uniform(0.75, 1))
        return self._studio.shoot(design, material, view)

    def shoot_at(self, design: Design, material: Material | None, tilt: float) -> Sprite:
        """Under a camera of this very tilt, so the sprite must be laid upright."""
        view = View(tilt, self.random.uniform(0, 360))
        sprite = self._studio.shoot(design, material or any_material(self.random), view)
        return replace(sprite, upright=True)

    def any_stretch(self) -> float:
        """Some cameras and apps squeeze a wide picture into a narrower frame."""
        if self._inventive and self.random.random() < 0.15:
            return math.exp(self.random.uniform(-0.35, 0.35))
        return math.exp(self.random.gauss(0, 0.07))

    def any_turn(self, sprite: Sprite) -> float:
        return self.random.gauss(0, 9) if sprite.upright else self.random.uniform(0, 360)
