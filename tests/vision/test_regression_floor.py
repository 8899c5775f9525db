"""A regression floor: the shipped weights read no worse than the model card says.

It does not say that a target is met. `dicekeeper bench accuracy` names the ones that are missed.
"""

import math
import re
from dataclasses import replace

import pytest

from dicekeeper import models
from dicekeeper.bench.accuracy import FAULTS, REAL, RENDERED, rendered_figures

CARD = (models.FOLDER / "MODEL_CARD.md").read_text("utf-8")
FIGURES = ["found", "phantom", "right", "kind", "sure", "silent"]
PICTURES = 30


def cells_of(name):
    (row,) = re.findall(rf"^\| `{name}`.*", CARD, re.MULTILINE)
    cells = zip(FIGURES, row.strip("| ").split(" | ")[-len(FIGURES) :], strict=True)
    return {figure: cell for figure, cell in cells if cell != "–"}


def below_the_floor(name, measured, slack):
    cells, below = cells_of(name), {}
    assert {"found", "right", "silent"} <= cells.keys()
    for figure, cell in cells.items():
        share, floor = getattr(measured, figure), float(cell.strip("*"))
        if (share.percent - floor) * (1 if figure in FAULTS else -1) > slack(floor, share.whole):
            below[figure] = f"{share.percent:.1f}, not {floor}"
    return below


def one_die(_, dice):
    """Processors round differently, which can tip a close call."""
    return 0.05 + 100 / dice


def sampling_error(floor, dice):
    """These are fewer pictures than the card's, and another OpenGL renders them otherwise."""
    return one_die(floor, dice) + 3 * math.sqrt(floor * (100 - floor) / dice)


@pytest.mark.parametrize("real", REAL, ids=lambda each: each.name)
def test_real_photos_stay_above_the_floor(photos, real):
    def slack(floor, dice):
        return max(0.3, one_die(floor, dice))

    # Three of the twelve turns are enough for a floor, and take a quarter of the time.
    measured = replace(real, rotations=min(3, real.rotations)).figures(photos / "test" / real.name)
    assert below_the_floor(real.name, measured, slack) == {}
    if real.targets.get("silent") == 0 == float(cells_of(real.name)["silent"].strip("*")):
        assert measured.silent.part == 0


@pytest.mark.parametrize("exam", RENDERED, ids=lambda each: each.name)
def test_renders_stay_above_the_floor(library, exam):
    library("test")
    below = below_the_floor(exam.name, rendered_figures(exam, PICTURES), sampling_error)
    # One printed table gives dozens of phantoms, so only the real photos are a floor for those.
    assert below.keys() <= {"phantom"}, below


@pytest.mark.parametrize("labelled", [*REAL, *RENDERED], ids=lambda each: each.name)
def test_the_card_sets_in_bold_exactly_the_figures_that_miss_their_target(labelled):
    for figure, cell in cells_of(labelled.name).items():
        value = float(cell.strip("*"))
        target = labelled.targets.get(figure, value)
        assert cell.startswith("**") == (value > target if figure in FAULTS else value < target)
