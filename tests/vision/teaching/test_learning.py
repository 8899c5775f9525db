import pytest

from vision.reading import DiceReader
from vision.teaching import DiceSet, Example, packed, unpacked
from vision.teaching.check import check
from vision.teaching.lessons import examples_in

STRANGE = ["zigzag", "ladder", "hourglass"]


@pytest.fixture(scope="module")
def runes(strange_dice):
    pictures = {face: strange_dice([face] * 5) for face in STRANGE}
    examples = [e for face in STRANGE for e in examples_in(pictures[face], face, DiceReader())]
    return DiceSet("Runes", tuple(examples))


def readings(dice_set, picture):
    return sorted((die.face, die.sure) for die in DiceReader(dice_set).read(picture))


def test_five_examples_teach_a_face_at_any_angle_size_and_colour(runes, strange_dice):
    picture = strange_dice(STRANGE * 2, side=60, body=(40, 40, 190), ink=(240, 240, 240), seed=7)
    assert len(runes.examples) == 15
    assert readings(runes, picture) == sorted((face, True) for face in STRANGE * 2)


def test_built_in_faces_are_read_beside_taught_ones(runes, strange_dice):
    faces = ["ladder", "sword", "shield", "bag", *"123456"]
    assert readings(runes, strange_dice(faces, seed=3)) == sorted((face, True) for face in faces)


def test_a_face_that_was_not_taught_is_not_taken_for_one_that_was(runes, strange_dice):
    fewer = runes.without(example.id for example in runes.showing("ladder"))
    assert not any(sure for _, sure in readings(fewer, strange_dice(["ladder"] * 4, seed=5)))


def test_a_built_in_symbol_can_be_taught_another_name(strange_dice):
    examples = examples_in(strange_dice(["sword"] * 5), "hit", DiceReader())
    assert readings(DiceSet("x", tuple(examples)), strange_dice(["sword"], seed=9)) == [
        ("hit", True)
    ]


def test_one_corrected_die_does_not_spoil_the_other_faces(strange_dice):
    examples = examples_in(strange_dice(["5"]), "5", DiceReader())
    picture = strange_dice(list("123456"), seed=2)
    assert readings(DiceSet("x", tuple(examples)), picture) == [(face, True) for face in "123456"]


def test_an_empty_set_reads_like_none(strange_dice):
    assert readings(DiceSet("new"), strange_dice(["bag"])) == [("bag", True)]


def test_a_shared_set_reads_the_same(runes, strange_dice):
    picture = strange_dice(STRANGE, seed=4)
    assert DiceReader(unpacked(packed(runes), "x")).read(picture) == DiceReader(runes).read(picture)


def test_the_check_names_a_face_that_was_taught_under_the_wrong_name(runes):
    slip = Example("zigzag", runes.showing("ladder")[0].png)
    reports = {report.face: report for report in check(runes.with_examples([slip]))}
    assert (reports["zigzag"].right, reports["zigzag"].taken_for) == (5, ["ladder"])
    assert (reports["hourglass"].right, reports["hourglass"].taken_for) == (5, [])
    assert reports["ladder"].examples_missing == 1
