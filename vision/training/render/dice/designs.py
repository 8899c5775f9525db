"""What is printed on each face of one die, and so what it should be read as."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.artwork import stencil
from dicekeeper.vision.dice import BLANK, SIDES, SYMBOLS, UNKNOWN
from dicekeeper.vision.training.art.invented import barred, invent, lettered
from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.art.styles import on_a_disc, restyled
from dicekeeper.vision.training.art.tiles import EMPTY, TILE, Tile, is_plain, plain
from dicekeeper.vision.training.render.dice.numerals import Typeface, d4_face, numeral
from dicekeeper.vision.training.render.dice.solids import solid

# A digit's height, in face radii.
_NUMERAL_HEIGHT = {
    "d6": (0.75, 1.4),
    "d8": (1.05, 1.75),
    "d10": (0.9, 1.45),
    "d12": (0.8, 1.3),
    "d20": (0.95, 1.4),
    "d30": (0.9, 1.3),
}
_SYMBOL_SPAN = {"d6": (0.58, 0.9), "d8": (0.8, 1.3)}
_OWN_ARTWORK_SHARE = 0.04
"""Of all symbols: the ones on our stickers."""
_SIGNS = "$$$$$++++XX=?!%&#AKQJRFMW"
_PIP_PLACES: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


@dataclass(frozen=True)
class Design:
    kind: str
    print: str
    """What the top face shows, as one of `vision.reading.classes.PRINTS`."""
    tiles: Sequence[Tile]
    """One for each face, the top one first."""
    span: float
    """Half a tile's side, in face radii."""
    turn: float = 0.0
    """Of the print on its face, in degrees."""
    icon: int | None = None
    """The top tile's place in the library, if it comes from there."""
    read_at_base: bool = False
    tumbled: bool = False
    """Polished until its edges hardly show, as cheap dice are."""


class Designer:
    """With `inventive`, it also redraws the library's symbols and makes up new ones."""

    def __init__(self, library: Library, random: Random, *, inventive: bool) -> None:
        self._library, self._random, self._inventive = library, random, inventive
        self._typefaces = [Typeface.of(digits) for digits in library.digits]
        if inventive:
            # Paint fills an engraving to its rim, so real numerals are often bolder than a font's.
            bold = (cv2.dilate(np.hstack(each), np.ones((4, 4))) for each in library.digits[::2])
            self._typefaces += [Typeface.of(np.array(np.hsplit(each, 10))) for each in bold]
        self._icons = {face: library.showing(face).tolist() for face in (*SYMBOLS, UNKNOWN)}
        self._recent_symbols = [library.tiles[self._icons[symbol][0]] for symbol in SYMBOLS]

    def pips(self) -> Design:
        random = self._random
        spread = random.randint(12, 19)
        radius = round(random.triangular(7, min(17, spread), 13)) / 2
        # Some makers set the two pips of a 2 side by side, and closer.
        pair = random.choice([(1, 1)] * 5 + [(0.7, 0.7), (0, 0.75), (0, 0.9), (0, 1)])
        ace = radius * random.choice([1, 1, 1, 1.3, 1.7, 2.1])
        ring = self._inventive and random.random() < 0.04
        glint = self._inventive and random.random() < 0.2
        counts = random.sample(range(1, 7), 6)
        # Some set the rows of a 6 no farther apart than the pips within a row.
        apart = random.choice(
            [1, 1, 0.85, 0.7, 0.6, 0.52] if self._inventive else [1, 1, 0.7, 0.85]
        )
        places = {**_PIP_PLACES, 2: [pair, (-pair[0], -pair[1])]}
        places[6] = [(x * apart, y) for x, y in places[6]]
        sizes = {1: ace, 2: radius * random.choice([1, 1.2])}
        tiles = [
            _pip_tile(tuple(places[n]), spread, sizes.get(n, radius), ring, glint) for n in counts
        ]
        tiles = [tile[::-1] if random.random() < 0.5 else tile for tile in tiles]
        if self._inventive and random.random() < 0.2:
            tiles[random.randint(1, 5)] = self._any(UNKNOWN)  # A maker's logo.
        return Design("d6", f"pips-{counts[0]}", tiles, 1.0, random.choice([0, 90]))

    def numerals(self, kind: str) -> Design:
        random = self._random
        typeface = random.choice(self._typefaces)
        if kind == "d4":
            return self._d4(typeface)
        first = 0 if kind == "d10" and random.random() < 0.75 else 1
        values = random.sample(range(first, first + SIDES[kind]), SIDES[kind])
        if kind != "d6" and random.random() < 0.08:
            values.sort(key=lambda value: value not in (6, 9))
        marks = ["bar", "bar", "dot", "dot", "dot", "dot-below"]
        mark = random.choice(marks + [""] * {"d6": 8, "d8": 4}.get(kind, 0))
        tiles = [numeral(typeface, str(n), mark if n in (6, 9) else "") for n in values]
        turn = random.choice(
            {"d12": [0, 0, 0, 180], "d30": [0, 90], "d6": [0] * 9 + [45]}.get(kind, [0])
        )
        height = random.uniform(*_NUMERAL_HEIGHT[kind])
        return Design(kind, f"numeral-{values[0]}", tiles, height, turn)

    def tens(self) -> Design:
        typeface = self._random.choice(self._typefaces)
        tens = self._random.sample(range(10), 10)
        tiles = [numeral(typeface, f"{ten}0") for ten in tens]
        height, turn = self._random.uniform(0.85, 1.25), self._random.choice([0, 0, 90, -90])
        return Design("d10", f"tens-{tens[0]}", tiles, height, turn)

    def symbol(self, face: str) -> Design:
        random = self._random
        icon: int | None = None
        if self._inventive and random.random() < _OWN_ARTWORK_SHARE:
            tile = plain(stencil(face, TILE))
        elif self._inventive and random.random() < 0.4:
            tile = invent(face, random, self._any(UNKNOWN))
        else:
            icon = random.choice(self._icons[face])
            tile = self._library.tiles[icon]
        if self._inventive:
            tile = restyled(tile, self._any(UNKNOWN), random)
        sides = random.choices(self._recent_symbols, k=5)
        self._recent_symbols = [tile, *self._recent_symbols[:11]]
        return Design("d6", face, [tile, *sides], random.uniform(0.58, 0.9), icon=icon)

    def unknown(self, kind: str = "d6") -> Design:
        random = self._random
        sides = [
            self._any(random.choice([UNKNOWN] * 6 + [*SYMBOLS])) for _ in range(SIDES[kind] - 1)
        ]
        if kind == "d6" and random.random() < 0.1:
            sides = list(self.pips().tiles[1:])
        elif random.random() < 0.4:
            sides = [EMPTY if random.random() < 0.3 else side for side in sides]
        span = random.uniform(*_SYMBOL_SPAN.get(kind, (0.7, 0.95)))
        if random.random() < 0.1:
            # Faint ink, or a view from above, leaves no print to be seen on any side.
            sides = [EMPTY] * len(sides) if kind == "d6" and random.random() < 0.5 else sides
            return Design(kind, BLANK, [EMPTY, *sides], span)
        if kind == "d6" and random.random() < 0.04:
            return self._plus_or_minus()
        icon = random.choice(self._icons[UNKNOWN])
        tile = self._library.tiles[icon]
        if self._inventive and random.random() < 0.05:
            # Or the marks of restyling would be enough to tell a sword from a strange symbol.
            return Design(kind, UNKNOWN, [restyled(tile, sides[0], random), *sides], span)
        if self._inventive and random.random() < 0.035:
            return Design(kind, UNKNOWN, [lettered(random.choice(_SIGNS), random), *sides], span)
        # Many games frame all their symbols alike, so the embedding must look inside a frame.
        if self._inventive and icon % 5 == 0 and is_plain(tile):
            tile, span = on_a_disc(tile, filled=icon % 20 > 0), max(span, 0.8)
        return Design(kind, UNKNOWN, [tile, *sides], span, icon=icon)

    def one_of(self, faces: Sequence[Tile], top: int, span: float) -> Design:
        """A d6 with these six faces, and the one numbered `top` up. That number is its `icon`."""
        sides = self._random.sample([*faces[:top], *faces[top + 1 :]], 5)
        return Design("d6", UNKNOWN, [faces[top], *sides], span, icon=top)

    def _plus_or_minus(self) -> Design:
        """A Fate die. Its minus must not pass for a 1."""
        random = self._random
        weight = random.uniform(0.12, 0.34)
        tiles = [barred(weight, crossed=True), barred(weight, crossed=False), EMPTY] * 2
        random.shuffle(tiles)
        print_ = BLANK if tiles[0] is EMPTY else UNKNOWN
        return Design("d6", print_, tiles, random.uniform(0.5, 0.8))

    def _any(self, face: str) -> Tile:
        return np.asarray(self._library.tiles[self._random.choice(self._icons[face])])

    def _d4(self, typeface: Typeface) -> Design:
        random, shape = self._random, solid("d4")
        at_base = random.random() < 0.45
        height = random.uniform(0.5, 0.66) if at_base else random.uniform(0.58, 0.85)
        offset = -random.uniform(0.5, 0.58) if at_base else random.uniform(0.68, 0.9)
        # A corner takes the value of the face opposite it, so the tip takes the bottom face's.
        values = random.sample(range(1, 5), 4)
        faces = [
            [values[n] for n in (corners @ shape.normals.T).argmin(1)] for corners in shape.corners
        ]
        tiles = [plain(d4_face(typeface, face, height, offset)) for face in faces]
        return Design("d4", f"numeral-{values[0]}", tiles, 2.0, read_at_base=at_base)


@lru_cache(maxsize=10_000)
def _pip_tile(
    places: tuple[tuple[float, float], ...], spread: int, radius: float, ring: bool, glint: bool
) -> Tile:
    mask = np.zeros((4 * TILE, 4 * TILE), np.uint8)
    for x, y in places:
        centre = round(2 * TILE + 4 * spread * x), round(2 * TILE + 4 * spread * y)
        cv2.circle(mask, centre, round(4 * radius), 255, cv2.FILLED)
        if ring:
            cv2.circle(mask, centre, round(2.2 * radius), 0, 5)
        elif glint:
            cv2.circle(mask, (centre[0] + round(radius), centre[1]), round(1.3 * radius), 70, -1)
    return plain(np.asarray(cv2.resize(mask, (TILE, TILE), interpolation=cv2.INTER_AREA)))
