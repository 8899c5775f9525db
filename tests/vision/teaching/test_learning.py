import numpy as np
import pytest

from dicekeeper.vision.dice import Box
from dicekeeper.vision.evaluation.figures import Figures
from dicekeeper.vision.evaluation.labels import read_labels
from dicekeeper.vision.evaluation.trials import trials
from dicekeeper.vision.pictures import load_picture
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.practice.rows import dice_in_rows
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.teaching import DiceSet, Example, packed, unpacked
from dicekeeper.vision.teaching.check import check
from dicekeeper.vision.teaching.example import examples_in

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


def taught(face, picture):
    return DiceSet("x", tuple(examples_in(picture, face, DiceReader())))


def test_a_5_that_was_called_a_3_makes_the_fives_ask_and_no_other_die(strange_dice):
    slip = taught("3", strange_dice(["5"]))
    assert readings(slip, strange_dice([*"123456", "5"], seed=2)) == [
        (face, face != "5") for face in "1234556"
    ]


def test_one_example_does_not_rename_a_face_that_was_sure(strange_dice):
    slip = taught("hit", strange_dice(["sword"]))
    assert readings(slip, strange_dice(["sword", "bag"], seed=9)) == [
        ("bag", True),
        ("sword", False),
    ]


def test_two_answers_that_disagree_make_those_dice_ask(strange_dice):
    first, second = (taught(face, strange_dice(["ladder"], seed=int(face))) for face in "16")
    both = first.with_examples(second.examples)
    assert [sure for _, sure in readings(both, strange_dice(["ladder"] * 4, seed=3))] == [False] * 4


def test_an_example_that_contradicts_five_others_makes_only_those_dice_ask(runes, strange_dice):
    slipped = runes.with_examples(taught("zigzag", strange_dice(["ladder"], seed=11)).examples)
    assert readings(slipped, strange_dice(STRANGE, seed=4)) == [
        ("hourglass", True),
        ("ladder", False),
        ("zigzag", True),
    ]


@pytest.mark.parametrize("number", "16")
def test_a_logo_for_a_number_is_learned_from_one_answer(strange_dice, number):
    logo = taught(number, strange_dice(["hourglass"]))
    picture = strange_dice(["hourglass", "hourglass", *"2345"], seed=8)
    assert readings(logo, picture) == sorted((face, True) for face in f"2345{number * 2}")


def test_a_taught_blank_makes_no_die_of_bare_table():
    blank = taught("blank", dice_in_rows(["none"], inks={"none": np.zeros((96, 96), np.uint8)}))
    assert blank.examples
    assert DiceReader(blank).read_boxes(felt_table(200, 200), [Box(70, 70, 130, 130)]) == [None]


def test_a_wrong_answer_about_real_pips_makes_no_photo_wrong_in_silence(photos):
    pictures = read_labels(photos / "test" / "pips-webcam")
    image = load_picture(pictures[0].path)
    five = next(die for die in DiceReader().read(image) if die.face == "5")
    slip = DiceSet("x", (Example.cut("3", image, five.box),))
    figures = Figures.of([trial.matches for trial in trials(pictures, dice_set=slip)])
    assert figures.silent.part == 0
    assert figures.sure.percent > 70


def test_true_answers_about_real_numerals_make_no_other_die_less_sure(photos):
    plain, pictures = DiceReader(), read_labels(photos / "test" / "numerals-tower")
    images = [load_picture(picture.path) for picture in pictures]
    dice = [max(plain.read(image), key=lambda die: die.die_chance) for image in images]
    doubted = sorted(range(len(dice)), key=lambda n: dice[n].confidence)[:8]
    examples = [Example.cut(pictures[n].dice[0].face, images[n], dice[n].box) for n in doubted]
    reader = DiceReader(DiceSet("x", tuple(examples)))
    for image, before in zip(images, dice, strict=True):
        if before.sure:
            assert (before.face, True) in [(die.face, die.sure) for die in reader.read(image)]
