"""Things that the shipped detector takes for dice. They teach "not a die" best."""

from collections.abc import Sequence

import models
from vision.dice import Box, Image
from vision.reading.crops import crop
from vision.reading.finder import Finder
from vision.training.photos import Photo
from vision.training.render.props import Props, Stock
from vision.training.render.scenes import scatter

_SIDE, _MARGIN = 112, 1.9
PLACE = Box(*[_SIDE * (1 - 1 / _MARGIN) / 2] * 2, *[_SIDE * (1 + 1 / _MARGIN) / 2] * 2)
"""Where the decoy lies in its picture."""

_VIEW = 288
_LEAST_SCORE = 0.1
_MOST_FROM_ONE_VIEW = 4
_USES = 3


class Decoys:
    def __init__(self, props: Props, tables: Sequence[Photo]) -> None:
        self._props, self._random, self._tables = props, props.random, tables
        self._finder = Finder(models.FOLDER / "detector.onnx")
        self._fresh: list[Image] = []
        self.stock = Stock(self._next, props.random, 3000, _USES)

    def _next(self) -> Image:
        while not self._fresh:
            is_real = self._tables and self._random.random() < 0.5
            view, dice = self._real_view() if is_real else (self._rendered_view(), [])
            # A die that the picture's edge cuts often has no label, so the rim is left out.
            inside = Box(2, 2, view.shape[1] - 2, view.shape[0] - 2)
            boxes = [
                find.box
                for find in self._finder(view, _LEAST_SCORE)
                if find.box.shared_area(inside) == find.box.area
                and not any(find.box.shared_area(die) > 0.1 * find.box.area for die in dice)
                and not any(find.box.holds(die.centre) for die in dice)
            ]
            chosen = boxes[:_MOST_FROM_ONE_VIEW]
            self._fresh = [crop(view, box, side=_SIDE, margin=_MARGIN) for box in chosen]
        return self._fresh.pop()

    def _rendered_view(self) -> Image:
        props, random = self._props, self._random
        clutter = [
            (props.clutter.take(), random.uniform(25, 70)) for _ in range(random.randrange(4))
        ]
        return scatter(props, clutter, _VIEW, _VIEW).picture

    def _real_view(self) -> tuple[Image, list[Box]]:
        photo = self._random.choice(self._tables)
        top, left = (self._random.randint(0, max(0, n - _VIEW)) for n in photo.image.shape[:2])
        boxes = (die.box for die in photo.dice if die.box)
        dice = [Box(b.left - left, b.top - top, b.right - left, b.bottom - top) for b in boxes]
        return photo.image[top : top + _VIEW, left : left + _VIEW], dice
