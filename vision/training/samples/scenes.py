"""Training pictures for the detector: rendered tables and real ones."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.reading.networks.detector import PADDING
from dicekeeper.vision.training.photos import Photo
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.render.canvas import Placed, Shadow, lay
from dicekeeper.vision.training.render.scenes import bowl, coloured_like, scatter, tray_of_dice
from dicekeeper.vision.warps import warp_of

SCENE = 192
_REAL_SHARE = 0.3
_MOST_BOXES = 40


class SceneSample(NamedTuple):
    picture: Image
    boxes: NDArray[np.float32]
    """Rows of left, top, right and bottom. Spare rows are zeros."""


class _View(NamedTuple):
    picture: Image
    boxes: list[Box]


class SceneSamples:
    def __init__(self, assets: Assets, photos: Sequence[Photo]) -> None:
        self._assets, self._random = assets, assets.random
        folders = defaultdict(list)
        for photo in photos:
            if not photo.is_crop:
                folders[photo.folder].append(photo)
        self._folders = list(folders.values())

    def draw(self) -> SceneSample:
        lens, random = self._assets.lens, self._random
        real = bool(self._folders) and random.random() < _REAL_SHARE
        makers = [self._real] if real else [self._rendered] * 6 + [self._camouflaged]
        picture, boxes = random.choice(makers)()
        if random.random() < 0.1:
            picture = lens.in_gloom(picture)
        if random.random() < 0.4:
            picture = lens.recoloured(picture)
        picture = lens.spoiled(picture, harshness=0.6 if real else 0.8)
        frame = self._cut_short(picture, boxes)
        seen = [box for box in boxes if box.shared_area(frame) > 0.4 * box.area][:_MOST_BOXES]
        rows = np.zeros((_MOST_BOXES, 4), np.float32)
        rows[: len(seen)] = np.clip(np.reshape(seen, (-1, 4)), frame[:2] * 2, frame[2:] * 2)
        return SceneSample(picture, rows)

    def _cut_short(self, picture: Image, boxes: list[Box]) -> Box:
        """Now and then the picture ends just past a die, and the reader's padding follows."""
        random, frame = self._random, Box(0, 0, SCENE, SCENE)
        if boxes and random.random() < 0.08:
            box = max(boxes, key=lambda box: box.shared_area(frame))
            slack = (box.size * random.triangular(0, 1, 0) * way for way in (-1, -1, 1, 1))
            frame = Box(*np.clip(np.add(box, list(slack)), 0, SCENE).astype(int).tolist())
            left, top, right, bottom = map(int, frame)
            picture[:top] = picture[bottom:] = picture[:, :left] = picture[:, right:] = PADDING
        return frame

    def _die_size(self) -> float:
        """The reader also looks at smaller copies, so these sizes cover every die."""
        return math.exp(self._random.triangular(math.log(11), math.log(170), math.log(26)))

    def _camouflaged(self) -> _View:
        """Dice on a ground of their own colour, or darker, often inside a cup."""
        assets, random = self._assets, self._random
        pool = random.choice([assets.black_dice, assets.black_dice, assets.dice])
        sprite, size = pool.take(), random.uniform(20, 100)
        ground = scatter(assets, [], SCENE, SCENE).picture
        ground = coloured_like(sprite, ground, random.uniform(0, 0.25))
        ground = np.asarray(cv2.convertScaleAbs(ground, alpha=random.uniform(0.7, 1.5), beta=4))
        picture, dice = bowl(ground, random) if random.random() < 0.5 else ground, list[Placed]()
        for _ in range(random.choice([1, 1, 2, 3])):
            x, y = (random.gauss(SCENE / 2, (SCENE - size) / 7) for _ in "xy")
            die = Placed.at(sprite, x, y, size, assets.any_turn(sprite), assets.any_stretch())
            dice += [] if any(die.covers(other) for other in dice) else [die]
        all_round = Shadow(0, 0, random.uniform(0.2, 0.4), random.random())
        lay(picture, dice, random.choice([assets.any_shadow(), all_round]))
        return _View(picture, [die.box for die in dice])

    def _rendered(self) -> _View:
        assets, random = self._assets, self._random
        size = self._die_size()
        room = min(22, 0.55 * (SCENE / size) ** 2)
        count = 0 if random.random() < 0.08 else math.ceil(random.random() * room)
        dice = [
            (
                assets.dice.take(),
                size * random.uniform(0.82, 1.2) * random.choices([1, 2.5], [50, 1])[0],
            )
            for _ in range(count)
        ]
        if random.random() < 0.03:
            # Seen this close, a die belongs to the smaller picture, and its pips are not dice.
            giant = Placed.at(assets.dice.take(), 96, 96, random.uniform(330, 600), 0)
            picture = scatter(assets, [], SCENE, SCENE).picture
            giant = giant.moved(random.gauss(0, 70), random.gauss(0, 70))
            lay(picture, [giant], assets.any_shadow())
            return _View(picture, [])
        if random.random() < 0.04:
            picture = scatter(assets, [], SCENE, SCENE).picture
            tray, *dice_in_it = tray_of_dice(assets, 96, 96, random.uniform(60, 185))
            lay(picture, [tray, *dice_in_it], self._assets.any_shadow())
            return _View(picture, [die.box for die in dice_in_it])
        clutter = [
            (assets.clutter.take(), min(150, size * random.uniform(0.6, 2.5)))
            for _ in range(random.choice([0, 0, 1, 2, 4]))
        ]
        crowding = random.choice([0, 0.3, 0.9])
        how = {"overhang": size < 70, "heaped": random.random() < 0.3}
        scene = scatter(assets, dice + clutter, SCENE, SCENE, crowding=crowding, **how)
        return _View(scene.picture, [die.box for die in scene.dice])

    def _real(self) -> _View:
        random = self._random
        photo = random.choice(random.choice(self._folders))
        image, boxes = photo.image, [die.box for die in photo.dice if die.box]
        height, width = image.shape[:2]
        if boxes and random.random() < 0.75:
            anchor = random.choice(boxes)
            scale = min(2.0, self._die_size() / anchor.size)
            slack = max(0, SCENE - anchor.size * scale) / 2 / scale
            x, y = (middle + random.uniform(-slack, slack) for middle in anchor.centre)
        else:
            scale = math.exp(random.uniform(-1.8, 0.2))
            x, y = random.uniform(0.2, 0.8) * width, random.uniform(0.2, 0.8) * height
        turn = random.choice([0, 0, 90, 180, 270])
        warp = warp_of((x, y), (SCENE / 2, SCENE / 2), turn, scale)
        corners = np.reshape(boxes, (-1, 2, 2)) @ warp[:, :2].T + warp[:, 2]
        boxes = [Box(*pair.min(0), *pair.max(0)) for pair in corners]
        while math.hypot(*warp[0, :2]) < 0.6:
            image, warp = np.asarray(cv2.pyrDown(image)), warp * (2, 2, 1)
        picture = scatter(self._assets, [], SCENE, SCENE).picture
        cv2.warpAffine(image, warp, (SCENE, SCENE), picture, borderMode=cv2.BORDER_TRANSPARENT)
        self._add_rendered(picture, boxes)
        return _View(picture, boxes)

    def _add_rendered(self, picture: Image, boxes: list[Box]) -> None:
        """Rendered dice and clutter join real ones, so that neither is told by its background."""
        assets, random = self._assets, self._random
        for _ in range(random.choice([0, 1, 3, 5])):
            sprite = assets.dice.take() if random.random() < 0.7 else assets.clutter.take()
            x, y, size = random.uniform(0, SCENE), random.uniform(0, SCENE), random.uniform(14, 55)
            thing = Placed.at(sprite, x, y, size, assets.any_turn(sprite))
            if not any(thing.box.shared_area(box) for box in boxes):
                lay(picture, [thing], self._assets.any_shadow())
                boxes += [thing.box] if sprite.kind else []
