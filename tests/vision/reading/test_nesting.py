import pytest

from vision.dice import Box
from vision.reading.nesting import unnested
from vision.reading.networks.detector import Detection


def test_a_faint_find_around_several_plain_dice_is_dropped_without_a_look():
    dice = [Detection(Box(x, 180, x + 40, 220), 0.85) for x in (140, 220)]
    table = Detection(Box(0, 0, 400, 400), 0.16)
    assert unnested([table, *dice], lambda boxes: pytest.fail("it looked")) == dice
