"""Holds the shipped weights to the figures that the model card gives for them."""

import math
import re

import pytest

import models
from vision.evaluation.figures import Figures
from vision.evaluation.labels import read_labels
from vision.evaluation.trials import trials

CARD = (models.FOLDER / "MODEL_CARD.md").read_text("utf-8")
FIGURES = ["found", "phantom", "right", "kind", "sure", "silent"]
FAULTS = {"phantom", "silent"}
PICTURES = 150


def claimed(name):
    (row,) = re.findall(rf"^\| `{name}`.*", CARD, re.MULTILINE)
    cells = row.strip("| ").split(" | ")[-len(FIGURES) :]
    numbers = (re.search(r"[\d.]+", cell) for cell in cells)
    return {figure: float(n[0]) for figure, n in zip(FIGURES, numbers, strict=True) if n}


def shortfalls(name, folder, slack, rotations=1):
    read = trials(read_labels(folder), rotations=rotations)
    measured = Figures.of([trial.matches for trial in read])
    claims, short = claimed(name), {}
    assert {"found", "right", "silent"} <= claims.keys()
    for figure, claim in claims.items():
        share = getattr(measured, figure)
        worse_by = (share.percent - claim) * (1 if figure in FAULTS else -1)
        if worse_by > slack(claim, share.whole):
            short[figure] = f"{share.percent:.1f}, not {claim}"
    return short


def one_die(_, dice):
    """Processors round differently, which can tip a close call."""
    return 0.05 + 100 / dice


def sampling_error(claim, dice):
    """Another OpenGL or icon release renders other pictures, and mistakes come in whole ones."""
    return one_die(claim, dice) + 3 * math.sqrt(claim * (100 - claim) / dice)


@pytest.mark.parametrize(
    ("name", "rotations"),
    [("pips-webcam", 1), ("mixed-tables", 1), ("numerals-tower", 12), ("symbols-teach", 1)],
)
def test_real_photos_are_read_as_the_card_says(photos, name, rotations):
    def slack(claim, dice):
        return min(1, max(0.3, one_die(claim, dice)))

    assert shortfalls(name, photos / "test" / name, slack, rotations) == {}


@pytest.mark.parametrize("name", ["symbols", "d4-d30", "taught"])
def test_each_rendered_exam_is_read_as_the_card_says(library, name, tmp_path):
    from vision.training.exams import EXAMS, ExamRenderer, write_exam

    write_exam(EXAMS[name](ExamRenderer(library("test"), seed=0), PICTURES), tmp_path)
    assert shortfalls(name, tmp_path, sampling_error) == {}
