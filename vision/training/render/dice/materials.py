"""Plastics and inks. Colours are blue-green-red, from 0 to 1, as a camera would record them."""

import colorsys
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

Colour: TypeAlias = tuple[float, float, float]


@dataclass(frozen=True)
class Material:
    """Each field is a uniform of the same name in die.frag."""

    body: Colour
    vein: Colour
    ink: Colour
    marbling: float = 0.0
    speckle: float = 0.0
    translucency: float = 0.0
    gloss: float = 0.5
    engraving: float = 0.5
    wear: float = 0.0
    glow: float = 0.0
    ornament: float = 0.0
    diffusion: float = 0.0
    """Light that spreads inside the plastic makes all faces equally bright."""


def any_colour(random: Random) -> Colour:
    shade = random.random()
    if shade < 0.24:
        return _from_hsv(
            random.uniform(0.08, 0.17), random.uniform(0, 0.25), random.uniform(0.8, 1)
        )
    if shade < 0.35:
        return _from_hsv(random.random(), random.uniform(0, 0.3), random.uniform(0.04, 0.22))
    if shade < 0.42:
        return _from_hsv(random.random(), random.uniform(0, 0.2), random.uniform(0.3, 0.75))
    return _from_hsv(random.random(), random.triangular(0.3, 1, 0.9), random.uniform(0.3, 1))


def any_material(random: Random) -> Material:
    def sometimes(chance: float, low: float, high: float) -> float:
        return random.uniform(low, high) if random.random() < chance else 0.0

    body = any_colour(random)
    glow = sometimes(0.03, 0.4, 1.6)
    ink = _ink_for(body, random)
    if glow:
        body = _mixed(body, (0, 0, 0), random.uniform(0.4, 0.9))
        ink = _from_hsv(random.random(), random.uniform(0, 1), 1)
    vein = _mixed(body, any_colour(random), random.uniform(0.3, 0.9))
    if abs(_lightness(vein) - _lightness(ink)) < 0.25:
        vein = _mixed(body, (0, 0, 0) if _lightness(ink) > _lightness(body) else (1, 1, 1), 0.5)
    return Material(
        body,
        vein,
        ink,
        marbling=sometimes(0.3, 0.4, 1),
        speckle=sometimes(0.14, 0.5, 1),
        translucency=sometimes(0.17, 0.3, 1),
        gloss=random.random(),
        engraving=sometimes(0.7, 0.2, 1),
        wear=sometimes(0.2, 0.2, 0.6),
        glow=glow,
        ornament=sometimes(0.1, 0.5, 1),
    )


def milky(random: Random) -> Material:
    body = _from_hsv(random.random(), random.uniform(0.6, 1), random.uniform(0.6, 1))
    return Material(
        body,
        _mixed(body, any_colour(random), 0.15),
        _ink_for(body, random),
        marbling=random.random(),
        translucency=random.uniform(0, 0.4),
        gloss=random.uniform(0, 0.5),
        diffusion=random.uniform(0.6, 0.95),
    )


def matt_black(random: Random) -> Material:
    body = _from_hsv(random.random(), random.uniform(0, 0.2), random.uniform(0.04, 0.18))
    return Material(body, body, _ink_for(body, random), gloss=random.uniform(0, 0.12))


def _ink_for(body: Colour, random: Random) -> Colour:
    while True:
        ink = random.choices(
            [(0.97, 0.97, 0.97), (0.05, 0.05, 0.05), (0.3, 0.72, 0.88), any_colour(random)],
            [4, 3, 1, 2.5],
        )[0]
        if abs(_lightness(ink) - _lightness(body)) > random.uniform(0.18, 0.4):
            return ink


def _from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue, saturation, value)
    return blue, green, red


def _mixed(first: Colour, second: Colour, share: float) -> Colour:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def _lightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]
