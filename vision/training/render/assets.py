"""A pool of dice, clutter and surfaces. Making them is slow, so each is used several times."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Generic, TypeVar

from dicekeeper.vision.dice import BLANK, SYMBOLS, UNKNOWN
from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.art.tiles import EMPTY
from dicekeeper.vision.training.render.canvas import Shadow
from dicekeeper.vision.training.render.clutter import Clutter
from dicekeeper.vision.training.render.dice.designs import Design, Designer
from dicekeeper.vision.training.render.dice.materials import (
    Material,
    any_material,
    matt_black,
    milky,
)
from dicekeeper.vision.training.render.dice.renderer import DieRenderer, View
from dicekeeper.vision.training.render.lens import Lens
from dicekeeper.vision.training.render.sprite import Sprite
from dicekeeper.vision.training.render.surfaces import SurfaceMaker
from dicekeeper.vision.training.scenery import Scenery

T = TypeVar("T")

STEEPEST = {"d4": 52, "d6": 50, "d8": 36, "d10": 27, "d12": 27, "d20": 19, "d30": 16}
"""Degrees off vertical. Past these a side face looks on top, unless one knows which way is up."""
_LOWEST_CAMERA = {"d4": 60, "d6": 66, "d8": 58, "d10": 56, "d12": 56, "d20": 56, "d30": 45}
SHARES = {
    "pips": 16,
    "symbol": 16,
    "unknown": 22,
    "tens": 3,
    "d4": 15,
    "d6": 3.5,
    "d8": 5,
    "d10": 7,
    "d12": 5,
    "d20": 10,
    "d30": 6,
}
"""How often each sort of die is made."""


class Pool(Generic[T]):
    def __init__(self, make: Callable[[], T], random: Random, size: int, uses: float) -> None:
        self._make, self._random, self._uses = make, random, uses
        self._kept: deque[T] = deque(maxlen=size)

    def take(self) -> T:
        # A small pool is refilled faster, or its first few would be seen again and again.
        if len(self._kept) < 64 or self._random.random() * self._uses < 1:
            self._kept.append(self._make())
            return self._kept[-1]
        return self.borrow()

    def borrow(self) -> T:
        """Makes nothing new, if there is anything."""
        return self._random.choice(self._kept) if self._kept else self.take()


class Assets:
    def __init__(
        self,
        library: Library,
        seed: int,
        *,
        scenery: Scenery | None = None,
        inventive: bool = False,
        uses: float = 1,
        surface_uses: float = 1,
        shares: Mapping[str, float] = SHARES,
    ) -> None:
        self.random = random = Random(seed)
        self.designer = Designer(library, random, inventive=inventive)
        self._inventive, self._shares = inventive, shares
        self.lens = Lens(random)
        self._renderer = DieRenderer(random, library.tiles)
        scenery = scenery or Scenery()
        clutter = Clutter(library, scenery.cutouts, random)
        surfaces = SurfaceMaker(library, scenery, random, inventive=inventive)
        self.dice = Pool(lambda: self.render(self.any_design()), random, 12_000, uses)
        self.black_dice = Pool(self._black_die, random, 500, min(uses, 4))
        self.clutter = Pool(clutter.thing, random, 2_000, min(6 * uses, 30))
        self.trays = Pool(clutter.tray, random, 200, 6 * uses)
        self.surfaces = Pool(surfaces.surface, random, 1_500, surface_uses)

    def any_design(self) -> Design:
        random, designer = self.random, self.designer
        match random.choices(list(self._shares), list(self._shares.values()))[0]:
            case "pips":
                return designer.pips()
            case "symbol":
                return designer.symbol(random.choices(SYMBOLS, (4, 3, 4))[0])
            case "unknown":
                return designer.unknown(
                    random.choice(["d6"] * 28 + ["d8", "d12"] * 4 + ["d10", "d20"])
                )
            case "tens":
                return designer.tens()
            case kind:
                return designer.numerals(kind)

    def render(
        self, design: Design, material: Material | None = None, steepest: float | None = None
    ) -> Sprite:
        """From any angle up to `steepest`. Training also shows lower cameras."""
        random, limit = self.random, steepest or STEEPEST[design.kind]
        distance = self._any_distance()
        tilt = random.triangular(0, limit, 0.4 * limit)
        if self._inventive and random.random() < (0.25 if design.kind in ("d4", "d6") else 0.42):
            tilt = random.uniform(0.7 * limit, _LOWEST_CAMERA[design.kind])
        return self._render(design, material, tilt, distance)

    def render_at_tilt(self, design: Design, material: Material | None, tilt: float) -> Sprite:
        """Under a camera of this very tilt, so the sprite must be laid upright."""
        return replace(self._render(design, material, tilt, self._any_distance()), upright=True)

    def _black_die(self) -> Sprite:
        """From above, so that little but its print shows on a dark ground."""
        design = self.designer.pips() if self.random.random() < 0.7 else self.any_design()
        return self._render(design, matt_black(self.random), self.random.uniform(0, 15), 30)

    def _any_distance(self) -> float:
        return self.random.choice([self.random.uniform(5, 12), 20, 30, 50])

    def _render(
        self, design: Design, material: Material | None, tilt: float, distance: float
    ) -> Sprite:
        random = self.random
        view = View(tilt, random.uniform(0, 360), distance)
        material = material or any_material(random)
        if self._inventive:
            view = replace(view, one_lamp=random.random() < 0.15)
            design = replace(design, tumbled=design.kind != "d30" and random.random() < 0.3)
            if design.print.startswith("numeral"):
                ornate_share = {"d6": 0.35, "d30": 0}.get(design.kind, 0.08)
            else:
                ornate_share = 0.08 * (design.print == UNKNOWN)
            if random.random() < ornate_share:
                material = replace(material, ornament=random.uniform(0.75, 1))
            if random.random() < (0.3 if design.print == BLANK else 0.04):
                material = milky(random)
            if design.print in (*SYMBOLS, UNKNOWN) and random.random() < 0.2:
                # Engraved print is hidden on a side that is seen at a glancing angle.
                design = replace(
                    design, tiles=[design.tiles[0], *[EMPTY] * (len(design.tiles) - 1)]
                )
            if random.random() < 0.06:
                material = replace(material, translucency=random.uniform(0.7, 1))
        return self._renderer.render(design, material, view)

    def any_shadow(self) -> Shadow:
        return Shadow.any(self.random, inventive=self._inventive)

    def any_stretch(self) -> float:
        """Some cameras and apps squeeze a wide picture into a narrower frame."""
        if self._inventive and self.random.random() < 0.15:
            return math.exp(self.random.triangular(-0.7, 0.7))
        return math.exp(self.random.gauss(0, 0.07))

    def any_turn(self, sprite: Sprite) -> float:
        return self.random.gauss(0, 9) if sprite.upright else self.random.uniform(0, 360)
