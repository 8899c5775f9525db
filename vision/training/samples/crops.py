"""Training pictures for the classifier: one die in each, or something that only looks like one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.reading.classes import KINDS, NOT_A_DIE, PRINTS
from dicekeeper.vision.reading.crops import CROP, D4_MARGIN, MARGIN, crop, middle_of, up_hint
from dicekeeper.vision.reading.networks.runtime import Floats
from dicekeeper.vision.training.photos import Photo, RealDice
from dicekeeper.vision.training.render.assets import STEEPEST, Assets
from dicekeeper.vision.training.render.canvas import Placed, lay
from dicekeeper.vision.training.render.scenes import coloured_like, tray_of_dice
from dicekeeper.vision.training.render.sprite import Sprite
from dicekeeper.vision.training.render.surfaces import patch_of
from dicekeeper.vision.training.samples import hard_examples

MARKS = 32
UNLABELLED = -1
_MIDDLE = CROP / 2
# The least resolution at which a kind's print can be read. A coarser sample would teach nothing.
_COARSEST = {"d4": 0.8, "d6": 0.42, "d20": 0.62, "d30": 0.8}
_CLOSE_SHARE_OF_D4 = 0.7
_WORST_HINT = {"d4": 30, "d6": 33, "d8": 26, "d10": 18, "d12": 24, "d20": 16, "d30": 13}
"""Degrees. A hint that errs by less is still nearest to the top face."""
_UNKNOWN_WAY = np.zeros(3, np.float32)


class CropSample(NamedTuple):
    """Prints, kinds and icons are numbered. A die whose print is not known is still a die."""

    picture: Image
    print: int = PRINTS.index(NOT_A_DIE)
    kind: int = UNLABELLED
    icon: int = UNLABELLED
    marks: Image = np.zeros((MARKS, MARKS, 2), np.uint8)
    zoom: float = 1.0
    up: Floats = _UNKNOWN_WAY
    """What the network is told, as `vision.reading.crops.up_hint` gives it."""
    top: Floats = _UNKNOWN_WAY
    """The top face's true lean, in the same form. Only renders have it, and `marks`."""


class CropSamples:
    def __init__(self, assets: Assets, photos: Sequence[Photo]) -> None:
        self._assets, self._random = assets, assets.random
        self._real_dice = RealDice(photos)
        self._tables = [photo for photo in photos if not photo.is_crop]
        self._bare_tables = [photo for photo in photos if not photo.dice] or self._tables
        wide_tables = [photo for photo in self._tables if photo.folder != "polyhedral"]
        self._hard_examples = hard_examples.HardExamples(assets, wide_tables)

    def draw(self) -> CropSample:
        random, lens = self._random, self._assets.lens
        makers = {
            self._rendered_die: 64,
            self._clutter: 1.5,
            self._bare_surface: 0.7,
            self._false_detection: 12,
            self._faint_die: 3,
            self._gap_between_dice: 0.7,
            self._tray: 0.5,
            self._real_die: 14 * bool(self._real_dice),
            self._real_background: 0.8 * bool(self._tables),
        }
        maker = random.choices(list(makers), list(makers.values()))[0]
        sample = maker()
        picture = lens.recoloured(sample.picture) if random.random() < 0.5 else sample.picture
        picture = lens.in_gloom(picture) if random.random() < 0.06 else picture
        if maker in (self._real_die, self._false_detection, self._faint_die):
            picture = lens.spoiled(picture, min(1, random.uniform(0.6, 1.6)), harshness=0.7)
        else:
            kind = "d6" if sample.kind == UNLABELLED else KINDS[sample.kind]
            resolution = random.uniform(_COARSEST.get(kind, 0.55), 1.45)
            picture = lens.spoiled(
                picture, min(1, resolution / sample.zoom), random.uniform(0.55, 1)
            )
        if sample.kind == UNLABELLED and random.random() < 0.5:
            # Or the hint alone would say that it is a die.
            lean = Lean.at_tilt(random.uniform(0, 60))
            sample = sample._replace(up=up_hint(lean, random.uniform(0, 360)))
        return sample._replace(picture=picture)

    def _centred(self, sprite: Sprite, zoom: float = 1) -> Placed:
        """Framed as loosely as the detector might."""
        random = self._random
        # Now and then its box takes in a shadow or part of a neighbour.
        slack = 2 if zoom == 1 and random.random() < 0.18 else 1
        x, y = random.gauss(_MIDDLE, 1.6 * slack), random.gauss(_MIDDLE, 1.6 * slack)
        size = zoom * CROP / MARGIN * math.exp(random.gauss(0.06 - 0.07 * slack, 0.06))
        assets = self._assets
        die = Placed.at(sprite, x, y, size, assets.any_turn(sprite), assets.any_stretch())
        if zoom > 1 and sprite.marks is not None:
            middle = np.multiply(middle_of(sprite.marks[..., 0]), len(sprite.marks))
            return die.moved(*((x, y) - die.warp @ (*middle, 1)))
        return die

    def _table(self, things: list[Placed]) -> Image:
        random = self._random
        zoom = math.exp(random.uniform(-0.6, 0.9))
        picture = patch_of(self._assets.surfaces.take(), CROP, CROP, zoom, random)
        if things and random.random() < 0.12:
            picture = coloured_like(things[0].sprite, picture, random.uniform(0, 0.4))
        lay(picture, things, self._assets.any_shadow())
        return picture

    def _neighbour(self, of: Placed, direction: float) -> Placed:
        assets, random = self._assets, self._random
        pool = assets.dice if random.random() < 0.85 else assets.clutter
        return self._centred(pool.borrow()).touching(of, direction, random.uniform(-16, 2))

    def _rendered_die(self) -> CropSample:
        random, sprite = self._random, self._assets.dice.take()
        assert sprite.kind is not None
        assert sprite.marks is not None
        is_close = sprite.kind == "d4" and random.random() < _CLOSE_SHARE_OF_D4
        zoom = MARGIN / D4_MARGIN if is_close else 1.0
        needs_hint = sprite.kind not in ("d4", "d6") and sprite.tilt > STEEPEST[sprite.kind]
        is_hinted = needs_hint or random.random() < 0.45
        is_turned = is_hinted and random.random() < 0.4
        die = self._centred(replace(sprite, upright=False) if is_turned else sprite, zoom)
        count = 0 if is_close else random.choices(range(4), [66, 20, 9, 5])[0]
        things = [self._neighbour(die, random.uniform(0, math.tau)) for _ in range(count)]
        things.insert(random.randint(max(0, count - 1), count), die)
        marks = cv2.warpAffine(sprite.marks, die.warp, (CROP, CROP))
        return CropSample(
            self._table(things),
            PRINTS.index(sprite.print),
            KINDS.index(sprite.kind),
            UNLABELLED if sprite.icon is None else sprite.icon,
            np.asarray(cv2.resize(marks, (MARKS, MARKS), interpolation=cv2.INTER_AREA)),
            zoom,
            up_hint(self._hinted(die.lean, sprite.kind) if is_hinted else None),
            up_hint(die.lean),
        )

    def _hinted(self, lean: Lean, kind: str) -> Lean:
        """Often well off, or the network would copy the hint and no die could contradict it."""
        random, worst = self._random, _WORST_HINT[kind]
        is_far = random.random() < 0.45
        error = worst * math.sqrt(random.random()) if is_far else abs(random.gauss(0, 5))
        aside = np.cross(lean.normal, [random.gauss(0, 1) for _ in range(3)])
        aside *= math.tan(math.radians(min(error, worst))) / np.linalg.norm(aside)
        return Lean.of(lean.normal + aside)

    def _clutter(self) -> CropSample:
        return CropSample(self._table([self._centred(self._assets.clutter.take())]))

    def _bare_surface(self) -> CropSample:
        return CropSample(self._table([]))

    def _false_detection(self) -> CropSample:
        return CropSample(self._look_at(self._hard_examples.false_detection()))

    def _faint_die(self) -> CropSample:
        return CropSample(self._look_at(self._hard_examples.die()), print=UNLABELLED)

    def _look_at(self, example: Image) -> Image:
        turn, margin = self._random.uniform(0, 360), MARGIN * self._random.gauss(1, 0.04)
        return crop(example, hard_examples.PLACE, turn=turn, margin=margin)

    def _tray(self) -> CropSample:
        return CropSample(self._table(tray_of_dice(self._assets, _MIDDLE, _MIDDLE, CROP / MARGIN)))

    def _gap_between_dice(self) -> CropSample:
        direction = self._random.uniform(0, math.tau)
        away = self._random.uniform(0.48, 0.7) * CROP
        first = self._centred(self._assets.dice.borrow())
        first = first.moved(-away * math.cos(direction), -away * math.sin(direction))
        return CropSample(self._table([first, self._neighbour(first, direction)]))

    def _real_die(self) -> CropSample:
        random = self._random
        photo, die = self._real_dice.any(random)
        assert die.box is not None
        x, y = (middle + random.gauss(0, 0.025) * die.box.size for middle in die.box.centre)
        half = die.box.size / 2 * math.exp(random.gauss(0, 0.06))
        # Real photos are often oblique, and then only their own up tells which face is on top.
        any_way_up = random.random() < (0.15 if photo.is_oblique or die.kind == "d4" else 0.6)
        turn = random.uniform(0, 360) if any_way_up else random.gauss(0, 12)
        picture = crop(photo.image, Box(x - half, y - half, x + half, y + half), turn=turn)
        print_, lean = photo.print_of(die), None
        if photo.tilt is not None and die.kind != "d4" and random.random() < 0.5:
            lean = Lean.at_tilt(abs(random.gauss(photo.tilt, 6)))
        if lean is None and random.random() < 0.15:
            picture = _squeezed(picture, random.uniform(0.62, 1))
        if print_ and print_.startswith("pips") and random.random() < 0.5:
            picture, turn = np.asarray(cv2.flip(picture, 1)), -turn
        return CropSample(
            picture,
            PRINTS.index(print_) if print_ else UNLABELLED,
            KINDS.index(die.kind) if die.kind in KINDS else UNLABELLED,
            up=up_hint(lean, turn),
        )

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


def _squeezed(picture: Image, share: float) -> Image:
    """Narrower, as from a camera mode whose pixels are not square."""
    warp = np.array([[share, 0, (1 - share) * _MIDDLE], [0, 1, 0]])
    return np.asarray(cv2.warpAffine(picture, warp, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE))
