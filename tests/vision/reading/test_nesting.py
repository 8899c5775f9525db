import pytest

from vision.dice import Box
from vision.reading.detector import Find
from vision.reading.nesting import unnested


def test_a_faint_find_around_several_plain_dice_is_dropped_without_a_look():
    dice = [Find(Box(x, 180, x + 40, 220), 0.85) for x in (140, 220)]
    table = Find(Box(0, 0, 400, 400), 0.16)
    assert unnested([table, *dice], lambda boxes: pytest.fail("it looked")) == dice
