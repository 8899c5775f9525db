"""Table tops: wood, felt, plaid, lace, printed cloth, printed matter and patches of real photos."""

from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.dice import UNKNOWN, Image
from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.render.painter import SURFACE, Painter, blank
from dicekeeper.vision.training.render.printed import PrintedSurfaces
from dicekeeper.vision.training.render.textures import noise
from dicekeeper.vision.training.scenery import Scenery
from dicekeeper.vision.warps import warp_of


class SurfaceMaker:
    def __init__(
        self, library: Library, scenery: Scenery, random: Random, *, inventive: bool
    ) -> None:
        self._inventive = inventive
        self._icons, self._photos = library.tiles[library.showing(UNKNOWN)], scenery.backdrops
        self._random, self._painter = random, Painter(random)
        self._printed_matter = PrintedSurfaces(library.prose, self._icons, scenery.cutouts, random)

    def surface(self) -> Image:
        random, printed, real = self._random, self._printed_matter, bool(self._photos)
        makers: dict[Callable[[], Image], float] = {
            self._painter.flat: 2,
            self._wood: 1.5,
            self._flecked: 0.7,
            self._plaid: 1,
            self._windowpane: 1.2,
            self._dotted: 0.7,
            self._printed: 2,
            self._lace: 1,
            printed.page: 1.3,
            printed.board: 2.4,
            printed.map: 0.6,
            printed.lid: 1.6,
            printed.keyboard: 1.3 * self._inventive,
            self._photo: 4.5 * real,
            self._kaleidoscope: 1 * real,
        }
        maker = random.choices(list(makers), list(makers.values()))[0]
        picture = maker()
        if maker in (self._wood, self._photo, self._kaleidoscope):
            return picture
        picture = self._painter.creased(picture) if random.random() < 0.4 else picture
        return self._painter.textured(picture) if random.random() < 0.75 else picture

    def _wood(self) -> Image:
        red = self._random.uniform(70, 230)
        tone = red * self._random.uniform(0.25, 0.65), red * self._random.uniform(0.62, 0.85), red
        return self._painter.textured(self._painter.flat(tone), stretch=14)

    def _flecked(self) -> Image:
        """Dust, crumbs, granite or glitter."""
        random, painter, flecks = self._random, self._painter, blank()
        largest = random.randint(1, 4)
        for _ in range(random.randint(2, 25)):
            x, y, spread = *random.sample(range(SURFACE), 2), random.uniform(6, 70)
            for _ in range(random.randint(2, 30)):
                place = round(random.gauss(x, spread)), round(random.gauss(y, spread))
                cv2.circle(flecks, place, random.randint(0, largest), random.randint(60, 255), -1)
        return painter.inked(painter.flat(random.choice([None, (12, 10, 10)])), flecks)

    def _plaid(self) -> Image:
        picture, period = self._painter.flat(), self._random.randint(12, 110)
        for _ in range(self._random.randint(1, 3)):
            along = np.arange(SURFACE) + self._random.randrange(period)
            band = (along % period < period * self._random.uniform(0.05, 0.55)).astype(np.uint8)
            across = band[:, None] * (self._random.random() < 0.85)
            checks = self._random.choice([(band + across) * 127, (band ^ across) * 255])
            picture = self._painter.inked(picture, checks.astype(np.uint8))
        return picture

    def _windowpane(self) -> Image:
        """Thin lines that frame empty squares, as on a tea towel, tiles or a cutting mat."""
        random, painter = self._random, self._painter
        picture = painter.flat(random.choice([painter.pale(), painter.pale(), None]))
        period, colours = random.randint(25, 110), random.randint(1, 4)
        weave = noise(SURFACE, 200, random) // 2 + 127 if random.random() < 0.5 else ~blank()
        for colour in range(colours):
            lines = blank()
            for axis in (lines, lines.T):
                for start in range(colour * period, SURFACE, colours * period):
                    start += random.randint(0, period // 6)
                    axis[start : start + 1 + round(period * random.uniform(0.02, 0.14))] = 255
            picture = painter.inked(picture, np.minimum(lines, weave))
        return picture

    def _dotted(self) -> Image:
        period = self._random.randint(8, 50)
        cell = np.zeros((period, period), np.uint8)
        radius = round(period * self._random.uniform(0.1, 0.38))
        cv2.circle(cell, (period // 2, period // 2), radius, 255, cv2.FILLED, cv2.LINE_AA)
        return self._painter.inked(self._painter.flat(), _repeated(cell))

    def _printed(self) -> Image:
        random, painter, picture = self._random, self._painter, self._painter.flat()
        motifs = random.choices(self._icons, k=random.randint(1, 12))
        largest = random.randint(24, 130)
        for _ in range(round(random.uniform(0.3, 2) * (SURFACE / largest) ** 2)):
            side = random.randint(largest // 2, largest)
            painter.stamp(picture, random.choice(motifs), side, painter.colour())
        return picture

    def _lace(self) -> Image:
        picture = self._wood() if self._random.random() < 0.4 else self._painter.flat()
        for _ in range(self._random.randint(1, 2)):
            side = self._random.randint(10, 70)
            motif = self._random.choice(self._icons)[..., 3].copy()
            motif = cv2.resize(motif, (side, side), interpolation=cv2.INTER_AREA)
            picture = self._painter.inked(picture, _repeated(_mirrored(motif)))
        return picture

    def _patch(self, side: int) -> Image:
        photo = self._random.choice(self._photos)
        span = round(min(photo.shape[:2]) * self._random.uniform(0.4, 1))
        y, x = (self._random.randint(0, length - span) for length in photo.shape[:2])
        return np.asarray(cv2.resize(photo[y : y + span, x : x + span], (side, side)))

    def _photo(self) -> Image:
        return self._patch(SURFACE)

    def _kaleidoscope(self) -> Image:
        return _repeated(_mirrored(self._patch(self._random.randint(30, 130))))


def _mirrored(picture: np.ndarray) -> Image:
    return np.asarray(
        cv2.copyMakeBorder(picture, 0, len(picture), 0, len(picture), cv2.BORDER_REFLECT)
    )


def _repeated(cell: Image) -> Image:
    more = SURFACE - len(cell)
    return np.asarray(cv2.copyMakeBorder(cell, 0, more, 0, more, cv2.BORDER_WRAP))


def patch_of(surface: Image, width: int, height: int, zoom: float, random: Random) -> Image:
    """Any part of the surface, at any angle."""
    x, y = (random.uniform(0.2, 0.8) * SURFACE for _ in range(2))
    warp = warp_of((x, y), (width / 2, height / 2), random.uniform(0, 360), zoom)
    return np.asarray(cv2.warpAffine(surface, warp, (width, height), borderMode=cv2.BORDER_REFLECT))
