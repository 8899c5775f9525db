"""How well dice are read, on real photos and on renders, against the targets for each set.

The photos come from DICEKEEPER_PHOTOS, and the renders need the `train` extra.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from dicekeeper.bench.figure import Figure
from dicekeeper.cli_common import train_extra
from dicekeeper.vision.evaluation.figures import Figures
from dicekeeper.vision.evaluation.labels import read_labels
from dicekeeper.vision.evaluation.trials import measured, trials

LONG = True
FAULTS = ("phantom", "silent")
"""The figures whose target is a most. Every other one's is a least."""


@dataclass(frozen=True)
class LabelledSet:
    name: str
    targets: Mapping[str, float]
    """Percentages, by figure."""
    rotations: int = 1
    is_tilted: bool = False
    """Read as with `--tilt auto`."""

    def figures(self, folder: Path) -> Figures:
        pictures = read_labels(folder)
        viewpoint = measured(pictures) if self.is_tilted else None
        read = trials(pictures, rotations=self.rotations, viewpoint=viewpoint)
        return Figures.of([trial.matches for trial in read])


REAL = (
    LabelledSet("pips-webcam", {"right": 100, "sure": 98.3, "silent": 0}),
    LabelledSet("pips-dark-cup", {"right": 90, "silent": 0}),
    LabelledSet(
        "mixed-tables", {"found": 99.3, "phantom": 1, "right": 98.5, "sure": 93.8, "silent": 0.13}
    ),
    LabelledSet("numerals-tower", {"right": 100, "kind": 99.7, "sure": 98.1, "silent": 0}, 12),
    LabelledSet("d20-oblique", {"right": 95, "sure": 70, "silent": 0}, is_tilted=True),
    LabelledSet("symbols-teach", {"right": 100, "sure": 100, "silent": 0}),
    LabelledSet("fate-teach", {"right": 95, "sure": 80, "silent": 0}),
    LabelledSet("hard-cases", {"phantom": 50, "right": 100}),
)
RENDERED = (
    LabelledSet("symbols", {"right": 96, "sure": 75, "silent": 0.3}),
    LabelledSet("d4-d30", {"right": 95, "sure": 70}),
    LabelledSet("taught", {"right": 97, "silent": 0.5}),
    LabelledSet("look-alikes", {"sure": 80, "silent": 0.5}),
    LabelledSet("d6-at-60", {}, is_tilted=True),
    LabelledSet("d8-d20-at-50", {}, is_tilted=True),
)
RENDERED_PICTURES = 150


def measure() -> Iterator[Figure]:
    if photos := os.environ.get("DICEKEEPER_PHOTOS"):
        for each in REAL:
            yield from _against_targets(each, each.figures(Path(photos, "test", each.name)))
    else:
        print("Real photos are left out: DICEKEEPER_PHOTOS is not set.", file=sys.stderr)
    for each in RENDERED:
        yield from _against_targets(each, rendered_figures(each))


def rendered_figures(exam: LabelledSet, pictures: int = RENDERED_PICTURES) -> Figures:
    with train_extra(), TemporaryDirectory() as folder:
        from dicekeeper.vision.training.art.library import Library
        from dicekeeper.vision.training.cache import cache_folder
        from dicekeeper.vision.training.exams import EXAMS, ExamRenderer, write_exam

        renderer = ExamRenderer(Library.load("test", cache_folder()), seed=0)
        write_exam(EXAMS[exam.name](renderer, pictures), Path(folder))
        return exam.figures(Path(folder))


def _against_targets(labelled: LabelledSet, figures: Figures) -> Iterator[Figure]:
    for name, share in asdict(figures).items():
        if share.whole:
            target = labelled.targets.get(name)
            most, least = (target, None) if name in FAULTS else (None, target)
            percent = round(share.percent, 2 if name in FAULTS else 1)
            unit = f"% ({share.part} of {share.whole})"
            yield Figure(f"{labelled.name}, {name}", percent, unit, most, least)
