"""Table tops: wood, felt, plaid, lace, printed cloth, paper, and patches of real photos."""

from collections.abc import Callable, Sequence
from random import Random

import cv2
import numpy as np

from vision.dice import Image
from vision.training.art.tiles import Mask, Tile
from vision.training.render.materials import any_colour
from vision.training.render.textures import generator, noise
from vision.warps import warp_of

SURFACE = 384


class Weaver:
    """`photos` must show no dice."""

    def __init__(self, icons: Tile, photos: Sequence[Image], random: Random) -> None:
        self._icons, self._photos, self._random = icons, photos, random

    def surface(self) -> Image:
        real = 1 if self._photos else 0
        kinds: dict[Callable[[], Image], float] = {
            self._plain: 2,
            self._wood: 1.5,
            self._plaid: 1,
            self._dotted: 0.7,
            self._printed: 2.5,
            self._lace: 1,
            self._paper: 1.3,
            self._board: 2.2,
            self._photo: 4 * real,
            self._kaleidoscope: 1.2 * real,
        }
        return self._random.choices(list(kinds), list(kinds.values()))[0]()

    def _colour(self) -> tuple[float, ...]:
        return tuple(255 * channel for channel in any_colour(self._random))

    def _flat(self) -> Image:
        pixel = np.array([[self._colour()]], np.uint8)
        return np.asarray(cv2.resize(pixel, (SURFACE, SURFACE), interpolation=cv2.INTER_NEAREST))

    def _textured(self, picture: Image, stretch: int = 1) -> Image:
        for cells in (6, 40, self._random.randint(90, 300)):
            depth = self._random.triangular(0, 0.35, 0)
            grain = cv2.cvtColor(noise(SURFACE, cells, self._random, stretch), cv2.COLOR_GRAY2BGR)
            picture = np.asarray(cv2.addWeighted(picture, 1, grain, depth, -128 * depth))
        return picture

    def _inked(self, picture: Image, mask: Mask) -> Image:
        share = mask.astype(np.float32) * (self._random.uniform(0.5, 1) / 255)
        return np.asarray(cv2.blendLinear(picture, self._flat(), 1 - share, share))

    def _plain(self) -> Image:
        return self._textured(self._flat())

    def _wood(self) -> Image:
        red = self._random.uniform(70, 230)
        tone = red * self._random.uniform(0.25, 0.65), red * self._random.uniform(0.62, 0.85), red
        return self._textured(np.full((SURFACE, SURFACE, 3), tone, np.uint8), stretch=14)

    def _plaid(self) -> Image:
        picture, period = self._flat(), self._random.randint(12, 110)
        for _ in range(self._random.randint(1, 3)):
            along = np.arange(SURFACE) + self._random.randrange(period)
            band = (along % period < period * self._random.uniform(0.05, 0.55)).astype(np.uint8)
            across = band[:, None] * (self._random.random() < 0.85)
            checks = self._random.choice([(band + across) * 127, (band ^ across) * 255])
            picture = self._inked(picture, checks.astype(np.uint8))
        return self._textured(picture)

    def _dotted(self) -> Image:
        period = self._random.randint(8, 50)
        cell = np.zeros((period, period), np.uint8)
        radius = round(period * self._random.uniform(0.1, 0.38))
        cv2.circle(cell, (period // 2, period // 2), radius, 255, cv2.FILLED, cv2.LINE_AA)
        return self._textured(self._inked(self._flat(), _repeated(cell)))

    def _printed(self) -> Image:
        random, picture = self._random, self._flat()
        motifs = random.choices(self._icons, k=random.randint(1, 12))
        largest = random.randint(24, 130)
        for _ in range(round(random.uniform(0.3, 2) * (SURFACE / largest) ** 2)):
            side = random.randint(largest // 2, largest)
            motif = cv2.resize(np.rot90(random.choice(motifs), random.randrange(4)), (side, side))
            x, y = random.randrange(SURFACE - side), random.randrange(SURFACE - side)
            area = picture[y : y + side, x : x + side]
            clear = cv2.cvtColor(~motif[..., 3], cv2.COLOR_GRAY2BGR)
            ink = cv2.multiply(motif[..., :3].copy(), self._colour(), scale=1 / 200)
            area[:] = cv2.add(cv2.multiply(area, clear, scale=1 / 255), ink)
        return self._textured(picture)

    def _lace(self) -> Image:
        picture = self._wood() if self._random.random() < 0.4 else self._flat()
        for _ in range(self._random.randint(1, 2)):
            side = self._random.randint(10, 70)
            motif = self._random.choice(self._icons)[..., 3].copy()
            motif = cv2.resize(motif, (side, side), interpolation=cv2.INTER_AREA)
            picture = self._inked(picture, _repeated(_mirrored(motif)))
        return self._textured(picture)

    def _paper(self) -> Image:
        random, text = self._random, np.zeros((SURFACE, SURFACE), np.uint8)
        pitch, font = random.randint(12, 70), random.randrange(7)
        letters = list(random.choice(["0123456789   ", "abcdeghkmnoprstuABDGOS0369.:     "]))
        for y in range(pitch, SURFACE, pitch):
            line = "".join(generator(random).choice(letters, 700 // pitch))
            cv2.putText(text, line, (0, y - 3), font, pitch / 42, 255, 1 + pitch // 25, cv2.LINE_AA)
        if random.random() < 0.4:
            text[::pitch] = text[:, :: pitch * random.randint(1, 3)] = 255
        return self._inked(self._plain(), text)

    def _board(self) -> Image:
        """Printed cells with words, numbers and icons, as on a game board or a score pad."""
        random, picture = self._random, self._flat()
        width = random.randint(20, 90)
        height, gap = round(width * random.uniform(0.45, 1.3)), random.choice([0, 0, 2, 6, 20])
        fills, ink, rule = [self._colour() for _ in range(3)], self._colour(), random.randrange(4)
        inks = [ink, (20, 20, 20), (240, 240, 240)]
        if random.random() < 0.6:
            # Most print is thin and black, on pale paper.
            fills = [tuple(140 + 0.45 * channel for channel in fill) for fill in fills]
            picture[:], ink, inks, gap, rule = fills[0], (50, 50, 50), inks[1:2], 0, rule % 3
        for y in range(0, SURFACE - 8, height + gap):
            for x in range(0, SURFACE - 8, width + gap):
                cell = picture[y : y + height, x : x + width]
                if random.random() < 0.75:
                    cell[:] = random.choice(fills)
                    self._write_in(cell, random.choice(inks))
                    if rule:
                        cv2.rectangle(picture, (x, y), (x + width, y + height), ink, rule)
        return self._textured(picture)

    def _write_in(self, cell: Image, ink: tuple[float, ...]) -> None:
        random, side = self._random, min(cell.shape[:2])
        if random.random() < 0.25:
            icon = cv2.resize(random.choice(self._icons)[..., 3].copy(), (side - 4, side - 4))
            cell[2 : side - 2, 2 : side - 2][icon > 127] = ink
            return
        lines, font = random.randint(1, 3), random.randrange(7)
        for line in range(1, lines + 1):
            word = "".join(
                random.choices("0123456789abegmorsBCHNS", k=random.randint(1, 3 * lines))
            )
            place = random.randint(2, side // 3), round((line - 0.2) * side / lines)
            cv2.putText(cell, word, place, font, side / lines / 45, ink, 1 + side // lines // 24)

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
