"""Rendered pictures to measure with, written as labelled folders that `evaluate` reads."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2

from vision.dice import SYMBOLS, UNKNOWN, Image
from vision.evaluation.labels import LABELS
from vision.reading.classes import face_of
from vision.training.art.library import Library
from vision.training.render.canvas import Placed
from vision.training.render.designs import Design
from vision.training.render.materials import Material, any_material
from vision.training.render.props import Props
from vision.training.render.scenes import scatter

_WIDTH, _HEIGHT = 640, 480
_DICE_IN_A_PICTURE = 10
_EXAMPLES_OF_A_FACE = 5
_PICTURES_OF_A_TAUGHT_SET = 3
_HARSHNESS = 0.8


class Paper(NamedTuple):
    picture: Image
    dice: list[Placed]
    role: str = "test"
    taught_set: int | None = None


class Examiner:
    """Every die is seen from within the supported mount, through a poor lens."""

    def __init__(self, library: Library, seed: int) -> None:
        self._library, self._props = library, Props(library, seed)
        self._random, self._designer = self._props.random, self._props.designer

    def symbols(self, pictures: int) -> Iterator[Paper]:
        return self._any(pictures, lambda: self._designer.symbol(self._random.choice(SYMBOLS)), 40)

    def d4_d30(self, pictures: int) -> Iterator[Paper]:
        kinds = ["d4", "d30"]
        return self._any(pictures, lambda: self._designer.numerals(self._random.choice(kinds)), 56)

    def mixed(self, pictures: int) -> Iterator[Paper]:
        return self._any(pictures, self._props.any_design, 40)

    def taught(self, pictures: int) -> Iterator[Paper]:
        """Sets of six icons on one plastic. Each picture of a set has its own table and light."""
        for number in range(max(1, pictures // _PICTURES_OF_A_TAUGHT_SET)):
            icons = self._random.sample(self._library.showing(UNKNOWN).tolist(), 6)
            material, span = any_material(self._random), self._random.uniform(0.58, 0.9)
            lessons = [("teach", icons)] * _EXAMPLES_OF_A_FACE
            tests = [("test", icons * 2)] * _PICTURES_OF_A_TAUGHT_SET
            for role, tops in lessons + tests:
                designs = [self._designer.one_of(icons, top, span) for top in tops]
                yield self._paper(designs, 48, material)._replace(role=role, taught_set=number)

    def _any(self, pictures: int, design: Callable[[], Design], smallest: int) -> Iterator[Paper]:
        for _ in range(pictures):
            designs = [design() for _ in range(_DICE_IN_A_PICTURE)]
            yield self._paper(designs, self._random.uniform(smallest, 88))

    def _paper(
        self, designs: Sequence[Design], size: float, material: Material | None = None
    ) -> Paper:
        props = self._props
        steepest = {"d6": 45, "d20": 19, "d30": 16}
        dice = [(props.shoot(d, material, steepest.get(d.kind, 20)), size) for d in designs]
        clutter = [(props.clutter.take(), size) for _ in range(self._random.randrange(3))]
        scene = scatter(props, dice + clutter, _WIDTH, _HEIGHT)
        return Paper(props.lens.spoiled(scene.picture, harshness=_HARSHNESS), scene.dice)


EXAMS: dict[str, Callable[[Examiner, int], Iterator[Paper]]] = {
    "symbols": Examiner.symbols,
    "d4-d30": Examiner.d4_d30,
    "taught": Examiner.taught,
    "mixed": Examiner.mixed,
}


def write_exam(papers: Iterable[Paper], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / LABELS).open("w", encoding="utf-8") as labels:
        for number, paper in enumerate(papers):
            name = f"{number:04}.png"
            (folder / name).write_bytes(cv2.imencode(".png", paper.picture)[1].tobytes())
            is_taught = paper.taught_set is not None
            line = {"image": name, "dice": [_label(die, is_taught) for die in paper.dice]}
            if is_taught:
                line |= {"role": paper.role, "group": f"set-{paper.taught_set}"}
            labels.write(json.dumps(line) + "\n")


def _label(die: Placed, is_taught: bool) -> dict[str, object]:
    face = f"icon-{die.sprite.icon}" if is_taught else face_of(die.sprite.print)
    return {"box": [round(edge) for edge in die.box], "kind": die.sprite.kind, "face": face}
