import cv2
import pytest

from dicekeeper.vision.dice import Box
from dicekeeper.vision.quality import Flaw, flaws
from dicekeeper.vision.reading import DiceReader
from tests.support.camera import photo_of


@pytest.fixture(scope="module")
def scene():
    image = photo_of(["1", "2", "5", "6"])
    boxes = [die.box for die in DiceReader().read(image)]
    assert len(boxes) == 4
    return image, boxes


def test_white_dice_in_good_light_have_no_flaw(scene):
    image, boxes = scene
    assert flaws(image, boxes) == ()
    assert flaws(cv2.convertScaleAbs(image, alpha=1.3), boxes) == ()


def test_small_dice(scene):
    image, boxes = scene
    halved = [Box(*(edge / 2 for edge in box)) for box in boxes]
    assert flaws(cv2.pyrDown(image), halved) == (Flaw.SMALL,)


def test_a_dark_table_with_or_without_dice(scene):
    image, boxes = scene
    assert flaws(image // 6, boxes) == flaws(image // 6, []) == (Flaw.DARK,)


def test_blur(scene):
    image, boxes = scene
    assert flaws(cv2.GaussianBlur(image, (0, 0), 3), boxes) == (Flaw.BLURRED,)


def test_glare_on_one_die(scene):
    image, boxes = scene
    lamp = cv2.circle(image * 0, [round(at) for at in boxes[0].centre], 22, (190,) * 3, -1)
    assert flaws(cv2.add(image, cv2.blur(lamp, (9, 9))), boxes) == (Flaw.GLARE,)
