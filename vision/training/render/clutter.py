"""What else lies on a games table: coins, tokens, buttons, beads, pawns, cards, toys, fingers."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.art.tiles import Mask, Tile, fitted, is_plain, silhouette
from dicekeeper.vision.training.render.dice.materials import Colour, any_colour
from dicekeeper.vision.training.render.dice.numerals import Typeface, numeral
from dicekeeper.vision.training.render.sprite import Sprite

_SIDE = 96
_MIDDLE = (_SIDE // 2, _SIDE // 2)


class Clutter:
    def __init__(self, library: Library, cutouts: Sequence[Tile], random: Random) -> None:
        self._icons, self._cutouts, self._random = library.tiles, cutouts, random
        self._toys = [tile for tile in library.tiles if not is_plain(tile)]
        self._typefaces = [Typeface.of(digits) for digits in library.digits[::4]]

    def thing(self) -> Sprite:
        makers = [self._token, self._bead, self._pawn, self._card, self._toy, self.hand]
        shares = [4, 1, 2, 1, 3.5, 1, 8 * bool(self._cutouts)]
        return self._random.choices([*makers, self._real_thing], shares)[0]()

    def hand(self) -> Sprite:
        random, shape = self._random, _empty()
        width = random.randint(11, 17)
        fingers = random.randint(1, 4)
        for finger in range(fingers):
            x = 48 + round((finger - (fingers - 1) / 2) * (width + 1))
            tip = x + (x - 48) // random.randint(3, 12), random.randint(10, 34)
            cv2.line(shape, (x, 84), tip, 255, width, cv2.LINE_AA)
        tone = random.uniform(0.3, 0.97)
        skin = tone * random.uniform(0.5, 0.75), tone * random.uniform(0.7, 0.82), tone
        return self._moulded(shape, skin, roundness=9)

    def tray(self) -> Sprite:
        random, shape, floor = self._random, _empty(), _empty()
        corners, rim = random.choice([4, 4, 4, 6, 8, 40]), random.randint(2, 9)
        angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
        unit = np.column_stack([np.cos(angles), np.sin(angles) * random.uniform(0.75, 1)])
        for mask, reach in ((shape, 42), (floor, 42 - rim)):
            points = (48 + unit * reach / abs(unit).max()).astype(np.int32)
            cv2.fillConvexPoly(mask, points, 255, cv2.LINE_AA)
        return self._moulded(shape, any_colour(random), 2, floor, random.randint(0, 5))

    def _emblem(self, side: int) -> Tile:
        random = self._random
        if random.random() < 0.5:
            tile = numeral(random.choice(self._typefaces), str(random.choice([1, 2, 5, 6, 10, 20])))
        else:
            tile = random.choice(self._icons)
        return np.pad(fitted(tile, side // 2 * 2), [(48 - side // 2,) * 2] * 2 + [(0, 0)])

    def _token(self) -> Sprite:
        random, shape, ink = self._random, _empty(), _empty()
        cv2.circle(shape, _MIDDLE, 42, 255, cv2.FILLED, cv2.LINE_AA)
        if random.random() < 0.6:
            cv2.circle(ink, _MIDDLE, random.randint(32, 40), 255, random.randint(1, 4), cv2.LINE_AA)
        if random.random() < 0.2:
            for x, y in [(-1, -1), (1, 1), (-1, 1), (1, -1)][: random.choice([2, 4, 4])]:
                cv2.circle(ink, (48 + 9 * x, 48 + 9 * y), 5, 255, cv2.FILLED, cv2.LINE_AA)
        elif random.random() < 0.85:
            ink |= self._emblem(random.randint(30, 58))[..., 3]
        return self._moulded(shape, any_colour(random), 3, ink, thickness=random.randint(0, 5))

    def _bead(self) -> Sprite:
        shape = _empty()
        axes = 42, self._random.choice([42, 42, 34, 26])
        cv2.ellipse(shape, _MIDDLE, axes, 0, 0, 360, 255, cv2.FILLED, cv2.LINE_AA)
        return self._moulded(shape, any_colour(self._random), roundness=35)

    def _pawn(self) -> Sprite:
        shape = silhouette(
            np.pad(fitted(self._random.choice(self._icons), 80), [(8, 8)] * 2 + [(0, 0)])
        )
        colour, thickness = any_colour(self._random), self._random.randint(0, 8)
        return self._moulded(shape, colour, self._random.randint(3, 15), thickness=thickness)

    def _card(self) -> Sprite:
        shape, half = _empty(), self._random.randint(8, 26)
        shape[3:-5, 48 - half : 48 + half] = 255
        ink = np.roll(self._emblem(2 * half - 2)[..., 3], self._random.randint(-20, 20), axis=0)
        return self._moulded(shape, any_colour(self._random), 2, ink, self._random.randint(0, 2))

    def _toy(self) -> Sprite:
        toy = np.pad(fitted(self._random.choice(self._toys), 84), [(6, 6), (6, 6), (0, 0)])
        shading = self._moulded(toy[..., 3].copy(), (1, 1, 1), self._random.randint(5, 25)).pixels
        return _sprite(np.asarray(cv2.multiply(toy, shading, scale=1 / 255)))

    def _real_thing(self) -> Sprite:
        return _sprite(self._random.choice(self._cutouts))

    def _moulded(
        self,
        shape: Mask,
        colour: Colour,
        roundness: int,
        ink: Mask | None = None,
        thickness: int = 0,
    ) -> Sprite:
        random = self._random
        paint = np.zeros((_SIDE, _SIDE, 1), np.float32) if ink is None else ink[..., None] / 255
        albedo = colour + paint * random.uniform(0.3, 1) * np.subtract(any_colour(random), colour)
        relief = cv2.GaussianBlur(shape / np.float32(255), (0, 0), roundness / 2.5) * roundness
        rise_y, rise_x = np.gradient(relief - 0.5 * paint[..., 0])
        lit = rise_x * random.uniform(-0.6, 0.6) + rise_y * random.uniform(-0.6, 0.6)
        light = 0.9 + lit - 0.25 * np.hypot(rise_x, rise_y)
        shine = random.random() * np.exp(-(((lit - 0.25) * 14) ** 2)) * 0.5
        top = (albedo * light[..., None] + shine[..., None]).clip(0, 1) * shape[..., None]
        whole = np.max([np.roll(shape, down, axis=0) for down in range(thickness + 1)], axis=0)
        side = np.multiply(colour, 0.55) * (whole - shape)[..., None]
        return _sprite(np.dstack([top + side, whole]).astype(np.uint8))


def _empty() -> Mask:
    return np.zeros((_SIDE, _SIDE), np.uint8)


def _sprite(pixels: Tile) -> Sprite:
    points = cv2.findNonZero((pixels[..., 3] > 20).astype(np.uint8))
    return Sprite(pixels, cv2.convexHull(points).reshape(-1, 2).astype(np.float32))
