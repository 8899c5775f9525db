"""Rendered pictures to measure with, written as labelled folders that `evaluate` reads."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2

from dicekeeper.vision.dice import SYMBOLS, TENS_DIE, UNKNOWN, Image
from dicekeeper.vision.evaluation.labels import LABELS
from dicekeeper.vision.reading.classes import TENS, face_of
from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.art.look_alikes import die_with_look_alikes
from dicekeeper.vision.training.art.tiles import Tile
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.render.canvas import Placed
from dicekeeper.vision.training.render.dice.designs import Design
from dicekeeper.vision.training.render.dice.materials import Material, any_material
from dicekeeper.vision.training.render.scenes import scatter

_WIDTH, _HEIGHT = 640, 480
_DICE_IN_A_PICTURE = 10
_EXAMPLES_OF_A_FACE = 5
_PICTURES_OF_A_TAUGHT_SET = 3
_HARSHNESS = 0.8

_Maker = Callable[[], Design]


class ExamPicture(NamedTuple):
    picture: Image
    dice: list[Placed]
    role: str = "test"
    taught_set: int | None = None


class ExamRenderer:
    """Every die is seen through a poor lens and, but for two exams, from an angle of its own."""

    def __init__(self, library: Library, seed: int) -> None:
        self._library, self._assets = library, Assets(library, seed)
        self._random, self._designer = self._assets.random, self._assets.designer

    def symbols(self, pictures: int) -> Iterator[ExamPicture]:
        return self._any(pictures, lambda: self._designer.symbol(self._random.choice(SYMBOLS)), 40)

    def d4_d30(self, pictures: int) -> Iterator[ExamPicture]:
        kinds = ["d4", "d30"]
        return self._any(pictures, lambda: self._designer.numerals(self._random.choice(kinds)), 56)

    def mixed(self, pictures: int) -> Iterator[ExamPicture]:
        return self._any(pictures, self._assets.any_design, 40)

    def taught(self, pictures: int) -> Iterator[ExamPicture]:
        """Sets of six icons on one plastic. Each picture of a set has its own table and light."""
        for number in range(max(1, pictures // _PICTURES_OF_A_TAUGHT_SET)):
            icons = self._random.sample(self._library.showing(UNKNOWN).tolist(), 6)
            yield from self._taught_set(number, self._library.tiles[icons], 48)

    def look_alikes(self, pictures: int) -> Iterator[ExamPicture]:
        """The same, with four or five faces of each set that differ in one detail."""
        icons = list(self._library.tiles[self._library.showing(UNKNOWN)])
        for number in range(max(1, pictures // _PICTURES_OF_A_TAUGHT_SET)):
            tiles = die_with_look_alikes(number, icons, self._random)
            yield from self._taught_set(number, tiles, self._random.uniform(56, 88))

    def _taught_set(self, number: int, tiles: Iterable[Tile], size: float) -> Iterator[ExamPicture]:
        material, span = any_material(self._random), self._random.uniform(0.58, 0.9)
        faces = list(tiles)
        for role in ["teach"] * _EXAMPLES_OF_A_FACE + ["test"] * _PICTURES_OF_A_TAUGHT_SET:
            tops = [*range(6)] * (1 if role == "teach" else 2)
            designs = [self._designer.one_of(faces, top, span) for top in tops]
            yield self._picture(designs, size, material)._replace(role=role, taught_set=number)

    def d6_at_60(self, pictures: int) -> Iterator[ExamPicture]:
        designs: list[_Maker] = [self._designer.pips, partial(self._designer.numerals, "d6")]
        return self._any(pictures, lambda: self._random.choices(designs, [3, 1])[0](), 48, tilt=60)

    def d8_d20_at_50(self, pictures: int) -> Iterator[ExamPicture]:
        kinds = ["d8", "d10", "d12", "d20"]
        designs: list[_Maker] = [partial(self._designer.numerals, kind) for kind in kinds]
        designs.append(self._designer.tens)
        return self._any(pictures, lambda: self._random.choice(designs)(), 56, tilt=50)

    def _any(
        self, pictures: int, design: _Maker, smallest: int, tilt: float | None = None
    ) -> Iterator[ExamPicture]:
        for _ in range(pictures):
            designs = [design() for _ in range(_DICE_IN_A_PICTURE)]
            yield self._picture(designs, self._random.uniform(smallest, 88), tilt=tilt)

    def _picture(
        self,
        designs: Sequence[Design],
        size: float,
        material: Material | None = None,
        tilt: float | None = None,
    ) -> ExamPicture:
        assets = self._assets
        steepest = {"d6": 45, "d20": 19, "d30": 16}
        if tilt is None:
            dice = [(assets.render(d, material, steepest.get(d.kind, 20)), size) for d in designs]
        else:
            dice = [(assets.render_at_tilt(design, material, tilt), size) for design in designs]
        clutter = [(assets.clutter.take(), size) for _ in range(self._random.randrange(3))]
        scene = scatter(assets, dice + clutter, _WIDTH, _HEIGHT)
        return ExamPicture(assets.lens.spoiled(scene.picture, harshness=_HARSHNESS), scene.dice)


EXAMS: dict[str, Callable[[ExamRenderer, int], Iterator[ExamPicture]]] = {
    "symbols": ExamRenderer.symbols,
    "d4-d30": ExamRenderer.d4_d30,
    "taught": ExamRenderer.taught,
    "look-alikes": ExamRenderer.look_alikes,
    "mixed": ExamRenderer.mixed,
    "d6-at-60": ExamRenderer.d6_at_60,
    "d8-d20-at-50": ExamRenderer.d8_d20_at_50,
}


def write_exam(pictures: Iterable[ExamPicture], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / LABELS).open("w", encoding="utf-8") as labels:
        for number, exam_picture in enumerate(pictures):
            name = f"{number:04}.png"
            (folder / name).write_bytes(cv2.imencode(".png", exam_picture.picture)[1].tobytes())
            is_taught = exam_picture.taught_set is not None
            line = {"image": name, "dice": [_label(die, is_taught) for die in exam_picture.dice]}
            if is_taught:
                line |= {"role": exam_picture.role, "group": f"set-{exam_picture.taught_set}"}
            labels.write(json.dumps(line) + "\n")


def _label(die: Placed, is_taught: bool) -> dict[str, object]:
    face = f"icon-{die.sprite.icon}" if is_taught else face_of(die.sprite.print)
    kind = TENS_DIE if die.sprite.print in TENS else die.sprite.kind
    return {"box": [round(edge) for edge in die.box], "kind": kind, "face": face}
