"""Printed matter that dice get thrown on: pages, boards, maps, box lids and keyboards."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.training.art.tiles import Mask, Tile
from dicekeeper.vision.training.render.painter import SURFACE, Painter, blank
from dicekeeper.vision.training.render.textures import noise

_BLACK = (25, 25, 25)


class PrintedSurfaces:
    def __init__(self, prose: Mask, icons: Tile, artwork: Sequence[Tile], random: Random) -> None:
        self._prose, self._icons, self._random = prose, icons, random
        self._artwork: Sequence[Tile] = artwork or list(icons)
        self._painter = Painter(random)

    def page(self) -> Image:
        """Blocks of text, some ruled or framed. From afar, a short one passes for rows of pips."""
        random, painter, ink = self._random, self._painter, blank()
        pitch, line = random.randint(9, 46), random.choice(self._prose)
        block = random.randint(3, 14) * pitch
        for left in range(0, SURFACE, block + random.randint(0, 3) * pitch):
            for top in range(0, SURFACE, pitch):
                if random.random() < 0.8:
                    width = round(block * random.uniform(0.6, 1))
                    self._write(ink[top : top + pitch, left : left + width], line)
        if random.random() < 0.35:
            ink[:: pitch * random.randint(1, 3)] = ink[:, ::block] = 255
        if random.random() < 0.6:
            return painter.inked(painter.flat(painter.pale()), ink, _BLACK)
        return painter.inked(painter.flat(), ink)

    def board(self) -> Image:
        """Cells with words, numbers and icons, as on a game board, a calendar or a score pad."""
        random, painter, ink = self._random, self._painter, blank()
        width = random.randint(22, 100)
        height, gap = round(width * random.uniform(0.6, 1.35)), random.choice([0, 0, 0, 2, 6, 20])
        # Most print is thin and black, on pale paper.
        is_pale = random.random() < 0.6
        fills = [painter.pale() if is_pale else painter.colour() for _ in range(4)]
        picture, fill = painter.flat(fills[0]), fills[1]
        rule, line, filled = random.randrange(4), random.choice(self._prose), random.uniform(0.4, 1)
        for y in range(0, SURFACE - 8, height + gap):
            for x in range(0, SURFACE - 8, width + gap):
                fill = random.choice(fills) if random.random() < 0.4 else fill
                if random.random() < filled + 0.2:
                    cv2.rectangle(picture, (x, y), (x + width, y + height), fill, cv2.FILLED)
                    if rule:
                        cv2.rectangle(ink, (x, y), (x + width, y + height), 255, rule)
                    if random.random() < filled:
                        self._fill_in(ink[y + 3 : y + height - 2, x + 3 : x + width - 2], line)
        return painter.inked(picture, ink, _BLACK if is_pale else None)

    def map(self) -> Image:
        random, painter = self._random, self._painter
        picture, ink = painter.flat(painter.pale()), blank()
        for _ in range(random.randint(2, 5)):
            coast, bays = (noise(SURFACE, random.randint(*n), random) for n in ((3, 9), (15, 50)))
            height_map = cv2.addWeighted(coast, 0.8, bays, 0.2, 0)
            land = cv2.threshold(height_map, 135, 255, cv2.THRESH_BINARY)[1]
            picture = painter.inked(picture, np.asarray(land, np.uint8), painter.pale())
            ink |= np.asarray(cv2.Canny(land, 100, 200), np.uint8) // random.randint(1, 2)
        for _ in range(random.randint(5, 45)):
            x, y, height = *random.sample(range(SURFACE - 12), 2), random.randint(8, 26)
            self._write(ink[y : y + height, x : x + 4 * height], random.choice(self._prose))
            cv2.circle(ink, (x - 4, y + height // 2), random.randint(0, 3), 255, cv2.FILLED)
        return painter.inked(picture, ink, random.choice([_BLACK, None]))

    def lid(self) -> Image:
        """Large artwork under a title."""
        random, painter, ink = self._random, self._painter, blank()
        picture = painter.textured(painter.flat())
        for side in sorted((random.randint(70, SURFACE) for _ in range(7)), reverse=True):
            painter.stamp(picture, random.choice(self._artwork), side)
        for _ in range(random.randrange(3)):
            top, height = random.randrange(SURFACE - 90), random.randint(14, 90)
            self._write(ink[top : top + height], random.choice(self._prose))
        return painter.inked(picture, ink)

    def keyboard(self) -> Image:
        """Keys stand out of the table as dice do. Only their close ranks tell them apart."""
        random, painter, legends = self._random, self._painter, blank()
        cap = np.array(
            random.choice([(28, 28, 28), (70, 55, 50), (225, 228, 230), painter.colour()])
        )
        glow = painter.colour() if random.random() < 0.45 else None
        picture = painter.flat(glow or random.choice([(8, 8, 8), tuple(0.6 * cap)]))
        pitch, line = random.randint(30, 96), random.choice(self._prose)
        gap, bevel = (round(pitch * random.uniform(*span)) for span in ((0.04, 0.2), (0, 0.16)))
        side, front = pitch - gap, round(bevel * random.uniform(1, 2.6))
        walls = [cap * random.uniform(0.3, 1.2) for _ in range(4)]
        if glow:
            walls[2] = walls[2] + random.uniform(0, 0.5) * np.array(glow)
        height, inset = round(side * random.uniform(0.35, 0.7)), random.uniform(0, 0.25)
        for y in range(0, SURFACE, pitch):
            for x in range(-random.randrange(pitch), SURFACE, pitch):
                foot = (x, y) + side * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
                top = foot + np.array([(bevel, 0), (-bevel, 0), (-bevel, -front), (bevel, -front)])
                for wall, paint in enumerate(walls):
                    edge = [wall, (wall + 1) % 4]
                    cv2.fillConvexPoly(picture, np.r_[foot[edge], top[edge[::-1]]], paint.tolist())
                cv2.fillConvexPoly(picture, top, (cap + random.uniform(0, 20)).tolist())
                left, upper = max(0, x + bevel + round(inset * side)), y + side // 12
                self._write(legends[upper : upper + height, left : max(0, top[1, 0])], line)
        ink = glow or ((235, 235, 235) if cap.mean() < 130 else _BLACK)
        return painter.inked(np.asarray(cv2.GaussianBlur(picture, (5, 5), 1.1)), legends, ink)

    def _fill_in(self, cell: Mask, line: Mask) -> None:
        random, side = self._random, min(cell.shape)
        if side < 8:
            return
        if random.random() < 0.25:
            cell[:side, :side] = cv2.resize(random.choice(self._icons)[..., 3].copy(), (side, side))
            return
        shares = np.cumsum([0, *random.choices([1, 1, 2.2], k=random.randint(1, 3))])
        tops = (shares / shares[-1] * len(cell)).astype(int)
        for top, bottom in pairwise(tops):
            self._write(cell[top:bottom, random.randint(0, side // 3) :], line)

    def _write(self, area: Mask, line: Mask) -> None:
        """Fills the area with some stretch of the line, in whole letters."""
        height, width = area.shape
        if min(height, width) < 4:
            return
        length = min(round(width * len(line) / height), line.shape[1])
        start = self._random.randint(0, line.shape[1] - length)
        stretch = line[:, start : start + length]
        gaps = np.flatnonzero(stretch.max(0) < 40)
        if len(gaps) > 1 and (written := (gaps[-1] - gaps[0]) * height // len(line)):
            letters = stretch[:, gaps[0] : gaps[-1]]
            area[:, :written] |= np.asarray(
                cv2.resize(letters, (written, height), interpolation=cv2.INTER_AREA), np.uint8
            )
