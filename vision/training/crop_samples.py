"""Training pictures for the classifier: one die in each, or something that only looks like one."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Box, Image
from vision.evaluation.labels import TrueDie
from vision.reading.classes import NOT_A_DIE
from vision.reading.crops import CLOSE_MARGINS, CROP, MARGIN, crop, middle_of
from vision.training import suspects
from vision.training.photos import Photo
from vision.training.render.canvas import Placed, Shadow, lay
from vision.training.render.props import Props
from vision.training.render.scenes import tray_of_dice
from vision.training.render.sprite import Sprite
from vision.training.render.surfaces import patch_of

MARKS = 32
_MIDDLE = CROP / 2
# The least resolution at which a kind's print can be read. A coarser sample would teach nothing.
_COARSEST = {"d4": 0.8, "d6": 0.42, "d20": 0.62, "d30": 0.8}
_CLOSE_SHARES = {"d4": 0.7, "d10": 0.4, "d12": 0.45, "d20": 0.6, "d30": 0.8}


class CropSample(NamedTuple):
    """What is not known is `None`. A die whose print is not known is still a die."""

    picture: Image
    print: str | None = NOT_A_DIE
    kind: str | None = None
    icon: int | None = None
    marks: Image | None = None
    zoom: float = 1.0


class CropSamples:
    def __init__(self, props: Props, photos: Sequence[Photo]) -> None:
        self._props, self._random = props, props.random
        folders: dict[str, list[tuple[Photo, TrueDie]]] = defaultdict(list)
        for photo in photos:
            folders[photo.folder] += [(photo, die) for die in photo.dice]
        self._real_dice = [dice for dice in folders.values() if dice]
        self._real_weights = [
            math.sqrt(len(dice)) * len({die.kind for _, die in dice}) ** 0.3
            for dice in self._real_dice
        ]
        self._tables = [photo for photo in photos if not photo.is_crop]
        self._bare_tables = [photo for photo in photos if not photo.dice] or self._tables
        wide_tables = [photo for photo in self._tables if photo.folder != "polyhedral"]
        self._suspects = suspects.Suspects(props, wide_tables)

    def draw(self) -> CropSample:
        random, lens = self._random, self._props.lens
        makers = {
            self._rendered_die: 68,
            self._clutter: 1.5,
            self._bare_surface: 0.7,
            self._decoy: 11,
            self._faint_die: 2,
            self._gap_between_dice: 0.7,
            self._tray: 0.5,
            self._real_die: 16 * bool(self._real_dice),
            self._real_background: 0.8 * bool(self._tables),
        }
        maker = random.choices(list(makers), list(makers.values()))[0]
        sample = maker()
        picture = lens.recoloured(sample.picture) if random.random() < 0.5 else sample.picture
        if maker in (self._real_die, self._decoy, self._faint_die):
            picture = lens.spoiled(picture, min(1, random.uniform(0.6, 1.6)), harshness=0.7)
        else:
            resolution = random.uniform(_COARSEST.get(sample.kind or "d6", 0.55), 1.45)
            picture = lens.spoiled(
                picture, min(1, resolution / sample.zoom), random.uniform(0.55, 1)
            )
        return sample._replace(picture=picture)

    def _zoom_for(self, kind: str | None) -> float:
        is_close = kind in CLOSE_MARGINS and self._random.random() < _CLOSE_SHARES[kind or ""]
        return MARGIN / CLOSE_MARGINS[kind or ""] if is_close else 1

    def _centred(self, sprite: Sprite, zoom: float = 1) -> Placed:
        """Framed as loosely as the detector might."""
        random = self._random
        # Now and then its box takes in a shadow or part of a neighbour.
        slack = 2 if zoom == 1 and random.random() < 0.18 else 1
        x, y = random.gauss(_MIDDLE, 1.6 * slack), random.gauss(_MIDDLE, 1.6 * slack)
        size = zoom * CROP / MARGIN * math.exp(random.gauss(0.06 - 0.07 * slack, 0.06))
        props = self._props
        die = Placed.at(sprite, x, y, size, props.any_turn(sprite), props.any_stretch())
        if zoom > 1 and sprite.kind == "d4" and sprite.marks is not None:
            middle = np.multiply(middle_of(sprite.marks[..., 0]), len(sprite.marks))
            return die.moved(*((x, y) - die.warp @ (*middle, 1)))
        return die

    def _table(self, things: list[Placed]) -> Image:
        random = self._random
        zoom = math.exp(random.uniform(-0.6, 0.9))
        picture = patch_of(self._props.surfaces.take(), CROP, CROP, zoom, random)
        lay(picture, things, Shadow.any(random))
        return picture

    def _neighbour(self, of: Placed, direction: float) -> Placed:
        props, random = self._props, self._random
        stock = props.dice if random.random() < 0.85 else props.clutter
        return self._centred(stock.borrow()).touching(of, direction, random.uniform(-10, 2))

    def _rendered_die(self) -> CropSample:
        random, sprite = self._random, self._props.dice.take()
        zoom = self._zoom_for(sprite.kind)
        die = self._centred(sprite, zoom)
        count = random.choices(range(4), [70, 18, 8, 4])[0] if zoom == 1 else 0
        things = [self._neighbour(die, random.uniform(0, math.tau)) for _ in range(count)]
        things.insert(random.randint(max(0, count - 1), count), die)
        marks: Image | None = None
        if sprite.marks is not None:
            large = cv2.warpAffine(sprite.marks, die.warp, (CROP, CROP))
            marks = np.asarray(cv2.resize(large, (MARKS, MARKS), interpolation=cv2.INTER_AREA))
        return CropSample(self._table(things), sprite.print, sprite.kind, sprite.icon, marks, zoom)

    def _clutter(self) -> CropSample:
        return CropSample(self._table([self._centred(self._props.clutter.take())]))

    def _bare_surface(self) -> CropSample:
        return CropSample(self._table([]))

    def _decoy(self) -> CropSample:
        return CropSample(self._look_at(self._suspects.decoy()))

    def _faint_die(self) -> CropSample:
        return CropSample(self._look_at(self._suspects.die()), print=None)

    def _look_at(self, suspect: Image) -> Image:
        turn, margin = self._random.uniform(0, 360), MARGIN * self._random.gauss(1, 0.04)
        return crop(suspect, suspects.PLACE, turn=turn, margin=margin)

    def _tray(self) -> CropSample:
        return CropSample(self._table(tray_of_dice(self._props, _MIDDLE, _MIDDLE, CROP / MARGIN)))

    def _gap_between_dice(self) -> CropSample:
        direction = self._random.uniform(0, math.tau)
        away = self._random.uniform(0.48, 0.7) * CROP
        first = self._centred(self._props.dice.borrow())
        first = first.moved(-away * math.cos(direction), -away * math.sin(direction))
        return CropSample(self._table([first, self._neighbour(first, direction)]))

    def _real_die(self) -> CropSample:
        random = self._random
        photo, die = random.choice(random.choices(self._real_dice, self._real_weights)[0])
        assert die.box is not None
        x, y = (middle + random.gauss(0, 0.025) * die.box.size for middle in die.box.centre)
        half = die.box.size / 2 * math.exp(random.gauss(0, 0.06))
        # Real photos are often oblique, and then only their own up tells which face is on top.
        any_way_up = random.random() < (0.15 if photo.is_oblique or die.kind == "d4" else 0.6)
        turn = random.uniform(0, 360) if any_way_up else random.gauss(0, 12)
        # Nothing says where in its box a real d4 has its middle, so it gets no close look.
        zoom = 1 if die.kind == "d4" else self._zoom_for(die.kind)
        box = Box(x - half, y - half, x + half, y + half)
        picture = crop(photo.image, box, turn=turn, margin=MARGIN / zoom)
        print_ = _print_of(photo, die)
        if print_ and print_.startswith("pips") and random.random() < 0.5:
            picture = np.asarray(cv2.flip(picture, 1))
        return CropSample(picture, print_, die.kind, zoom=zoom)

    def _real_background(self) -> CropSample:
        random = self._random
        photo = random.choice(random.choice([self._tables, self._bare_tables, self._bare_tables]))
        height, width = photo.image.shape[:2]
        half = min(height, width) * math.exp(random.uniform(-3.2, -0.8))
        x, y = random.uniform(half, width - half), random.uniform(half, height - half)
        box = Box(x - half, y - half, x + half, y + half)
        if any(die.box and die.box.overlap(box) > 0.12 for die in photo.dice):
            return self._bare_surface()
        return CropSample(crop(photo.image, box, turn=random.uniform(0, 360)))


def _print_of(photo: Photo, die: TrueDie) -> str | None:
    """A folder whose name starts with `pips` holds pip dice, and any other holds numerals."""
    if die.face is None or not die.face.isdigit():
        return die.face
    if photo.folder.startswith("pips"):
        return f"pips-{die.face}"
    return "numeral-0" if (die.kind, die.face) == ("d10", "10") else f"numeral-{die.face}"
