import pytest

from dicekeeper.vision.dice import Box
from dicekeeper.vision.reading.estimates import Estimate
from dicekeeper.vision.reading.nesting import unnested
from dicekeeper.vision.reading.networks.detector import Detection


def test_a_faint_find_around_several_plain_dice_is_dropped_without_a_look():
    dice = [Detection(Box(x, 180, x + 40, 220), 0.85) for x in (140, 220)]
    table = Detection(Box(0, 0, 400, 400), 0.16)
    assert unnested([table, *dice], lambda boxes: pytest.fail("it looked")) == dice


@pytest.mark.parametrize(("no_die_as_one", "is_split"), [(0.05, True), (0.0001, False)])
def test_two_dice_that_touch_are_two_unless_they_look_more_like_one(no_die_as_one, is_split):
    both = Detection(Box(0, 0, 60, 45), 0.7)
    halves = [Detection(Box(x, 2, x + 30, 44), 0.3) for x in (0, 30)]

    def classify(boxes):
        no_die = (no_die_as_one if box == both.box else 0.01 for box in boxes)
        return [Estimate({"not-a-die": chance, "4": 1 - chance}, "d6") for chance in no_die]

    assert unnested([both, *halves], classify) == (halves if is_split else [both])
