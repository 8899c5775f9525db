"""What the shipped detector is in doubt about: the best lessons in what is a die and what is not.

Dice and false detections are cut alike from the same views, so only the thing itself differs.
"""

from collections import deque
from collections.abc import Sequence

from dicekeeper import models
from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.reading.crops import crop
from dicekeeper.vision.reading.networks.detector import Detector
from dicekeeper.vision.training.photos import Photo
from dicekeeper.vision.training.render.assets import Assets, Pool
from dicekeeper.vision.training.render.scenes import scatter

_SIDE, _MARGIN = 112, 1.7
PLACE = Box(*[_SIDE * (1 - 1 / _MARGIN) / 2] * 2, *[_SIDE * (1 + 1 / _MARGIN) / 2] * 2)
"""Where the example lies in its picture."""

_VIEW = 288
_LEAST_SCORE = 0.1
_MOST_FROM_ONE_VIEW = 5
_KEPT, _USES = 3000, 4


class HardExamples:
    def __init__(self, assets: Assets, tables: Sequence[Photo]) -> None:
        self._assets, self._random, self._tables = assets, assets.random, tables
        self._detector = Detector(models.FOLDER / "detector.onnx")
        self._fresh: list[Image] = []
        self._dice: deque[Image] = deque(maxlen=_KEPT)
        self._false_detections = Pool(self._next_false_detection, assets.random, _KEPT, _USES)

    def false_detection(self) -> Image:
        return self._false_detections.take()

    def die(self) -> Image:
        while not self._dice:
            self._search()
        return self._random.choice(self._dice)

    def _next_false_detection(self) -> Image:
        while not self._fresh:
            self._search()
        return self._fresh.pop()

    def _search(self) -> None:
        is_real = bool(self._tables) and self._random.random() < 0.25
        view, dice = self._real_view() if is_real else self._rendered_view()
        found = [detection.box for detection in self._detector(view, _LEAST_SCORE)]
        # A real die that the picture's edge cuts often has no label, so the rim is left out.
        inside = Box(2, 2, view.shape[1] - 2, view.shape[0] - 2)
        false_detections = [
            box
            for box in found
            if (box.shared_area(inside) == box.area or not is_real)
            and not any(box.shared_area(die) > 0.2 * box.area for die in dice)
            and not any(box.holds(die.centre) for die in dice)
        ]
        faintest = [box for box in found if any(box.overlap(die) > 0.6 for die in dice)][-1:]
        self._fresh += [_cut(view, box) for box in false_detections[:_MOST_FROM_ONE_VIEW]]
        self._dice += [_cut(view, box) for box in faintest]

    def _rendered_view(self) -> tuple[Image, list[Box]]:
        assets, random, size = self._assets, self._random, self._random.uniform(28, 64)
        dice = [(assets.dice.borrow(), size) for _ in range(random.randint(1, 6))]
        clutter = [
            (assets.clutter.take(), random.uniform(25, 110)) for _ in range(random.randrange(5))
        ]
        scene = scatter(assets, clutter + dice, _VIEW, _VIEW)
        return scene.picture, [die.box for die in scene.dice]

    def _real_view(self) -> tuple[Image, list[Box]]:
        photo = self._random.choice(self._tables)
        # From afar, a playing card or a whole board is as small as a die.
        side = self._random.choice([_VIEW, _VIEW, 2 * _VIEW])
        top, left = (self._random.randint(0, max(0, n - side)) for n in photo.image.shape[:2])
        boxes = (die.box for die in photo.dice if die.box)
        dice = [box.moved(-left, -top) for box in boxes]
        return photo.image[top : top + side, left : left + side], dice


def _cut(view: Image, box: Box) -> Image:
    return crop(view, box, side=_SIDE, margin=_MARGIN)
