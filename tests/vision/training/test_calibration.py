import math
from random import Random

import pytest

pytest.importorskip("moderngl", reason="The train extra is missing: python run.py test")

from dicekeeper.vision.evaluation.labels import TrueDie
from dicekeeper.vision.reading.classes import NOT_A_DIE
from dicekeeper.vision.reading.estimates import Estimate
from dicekeeper.vision.training.calibration.confidence import Case, fitted
from dicekeeper.vision.training.calibration.regression import threshold


def chance(odds):
    return 1 / (1 + math.exp(-odds))


def case(truth, face, kind, share=1.0, score=0.9, die_odds=12):
    estimate = Estimate({NOT_A_DIE: 0, face: share, "4": 1 - share}, kind).with_die_odds(die_odds)
    return Case(truth and TrueDie(None, kind, truth), score, estimate, is_real=False)


def test_sure_begins_above_the_confidence_at_which_mistakes_grow_common():
    right = [(0.999, True)] * 1100 + [(0.98, True)] * 99
    assert threshold([*right, (0.9995, False), (0.97, False), (0.96, False), (0.95, True)]) == 0.97
    assert threshold([(0.99, False)]) == 1


def test_the_weight_of_each_stage_is_recovered_from_the_finds():
    random, cases = Random(0), []
    for _ in range(4000):
        first, second = random.uniform(-2, 3), random.uniform(-5, 5)
        is_die = random.random() < chance(2 * first + 0.5 * second - 1)
        cases.append(case("1" if is_die else None, "1", "d6", 1, chance(first), second))
    found = fitted(cases)
    assert (found.detector_weight, found.classifier_weight, found.bias) == pytest.approx(
        (2, 0.5, -1), abs=0.2
    )


def test_mistakes_on_other_dice_do_not_raise_the_bar_for_pips():
    cases = [case(face, face, "d6", share) for face in ("6", "bag") for share in [0.99, 0.92] * 50]
    found = fitted([*cases, case("shield", "bag", "d6", 0.95)])
    assert found.sure_from("6", "d6") == pytest.approx(0.92)
    assert found.sure_from("bag", "d6") == found.sure_from("6", "d20") == pytest.approx(0.99)


def test_a_phantom_raises_the_bar_as_a_misread_die_does():
    cases = [case("bag", "bag", "d6", share) for share in [0.99, 0.92] * 50]
    assert fitted([*cases, case(None, "bag", "d6", 0.95)]).sure > 0.95
