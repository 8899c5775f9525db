"""The shipped weights, on dice drawn by the practice table, whose renderer training never saw."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import cv2
import numpy as np
import pytest

from dicekeeper.vision.dice import Box
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.practice.rows import dice_in_rows
from dicekeeper.vision.reading import DiceReader

FACES = ["sword", "shield", "bag", *"123456"]


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def faces(dice):
    return sorted(die.face for die in dice)


def test_symbols_and_pips_are_read_surely(reader):
    dice = reader.read(dice_in_rows(FACES))
    assert faces(dice) == sorted(FACES)
    assert {(die.kind, die.sure) for die in dice} == {("d6", True)}


def test_dice_come_from_left_to_right_with_boxes_around_them(reader):
    dice = reader.read(dice_in_rows(["bag", "3", "sword"], 50, (600, 200)))
    assert [die.face for die in dice] == ["bag", "3", "sword"]
    for die, x in zip(dice, (100, 300, 500), strict=True):
        assert die.box.centre == pytest.approx((x, 100), abs=6)
        assert 48 < die.box.size < 85


@pytest.mark.parametrize(
    ("side", "size"),
    [
        (32, (1280, 720)),
        (32, (1920, 1080)),
        (150, (640, 480)),
        (420, (640, 640)),
        (60, (96, 96)),
        (1300, (2000, 2000)),
        *((side, (1600, 1200)) for side in (45, 90, 130, 180, 240, 300, 380, 480, 600, 800)),
        (34, (48, 48)),
        (330, (460, 460)),
    ],
)
def test_a_die_is_read_from_32_pixels_to_a_close_up(reader, side, size):
    assert faces(reader.read(dice_in_rows(["5"], side, size))) == ["5"]


@pytest.mark.parametrize("side", [32, 48, 90, 200])
def test_dice_of_a_known_size_are_all_found_and_so_is_a_big_cube(reader, side):
    picture = np.hstack(
        [dice_in_rows(["sword"], 400, (720, 720)), dice_in_rows(FACES[:4], side, (720, 720))]
    )
    dice = reader.read_boxes(picture, reader.find(picture, die_size=side))
    assert faces(filter(None, dice)) == sorted(["sword", *FACES[:4]])


def test_a_zone_at_rest_gives_its_own_dice_whole_in_the_picture_s_pixels(reader):
    picture = dice_in_rows(["bag", "3", "sword"], 50, (1200, 200))
    dice = reader.read_at_rest(picture, area=Box(590, 0, 1200, 200))
    assert [(die.face, die.sure) for die in dice] == [("3", True), ("sword", True)]
    assert dice[0].box.centre == pytest.approx((600, 100), abs=6)
    assert reader.read_at_rest(picture, area=Box(0, 0, 50, 200)) == []


def test_a_blank_face_is_read_as_blank(reader):
    picture = dice_in_rows(["none", "4"], inks={"none": np.zeros((96, 96), np.uint8)})
    assert [die.face for die in reader.read(picture)] == ["blank", "4"]


def test_dice_look_alike_exactly_when_they_show_one_print(reader, strange_dice):
    first, second, other = reader.read(
        strange_dice(["zigzag", "zigzag", "ladder"], size=(600, 200))
    )
    assert first.looks_like(second)
    assert not first.looks_like(other)


def test_120_dice_are_all_read(reader):
    many = list(islice(cycle(FACES), 120))
    assert faces(reader.read(dice_in_rows(many, 44, (1280, 720)))) == sorted(many)


def test_a_tray_with_four_dice_is_not_a_die_that_shows_a_4(reader):
    tray = dice_in_rows(["1", "2", "3", "6"], 50, (400, 400))
    picture = cv2.copyMakeBorder(tray, 60, 60, 200, 200, cv2.BORDER_CONSTANT, value=(200, 200, 200))
    assert faces(reader.read(picture)) == ["1", "2", "3", "6"]


def test_a_big_cube_is_read_among_small_dice(reader):
    picture = np.hstack(
        [dice_in_rows(["sword"], 230, (480, 480)), dice_in_rows(FACES, 40, (480, 480))]
    )
    big, *small = reader.read(picture)
    assert (big.face, faces(small)) == ("sword", sorted(FACES))
    assert big.box.size > 3 * max(die.box.size for die in small)


@pytest.mark.parametrize(
    ("colour", "body", "ink"),
    [
        ("red", (35, 30, 200), (250, 250, 250)),
        ("orange", (20, 125, 245), (20, 20, 20)),
        ("yellow", (40, 215, 240), (20, 20, 20)),
        ("green", (80, 185, 60), (250, 250, 250)),
        ("blue", (200, 90, 30), (250, 250, 250)),
        ("purple", (170, 50, 120), (250, 250, 250)),
        ("white", (240, 240, 240), (20, 20, 20)),
        ("black", (28, 25, 25), (250, 250, 250)),
    ],
)
def test_a_die_has_the_colour_of_its_plastic_not_of_its_ink(reader, colour, body, ink):
    dice = reader.read(dice_in_rows(["shield", "bag", "6"], body=body, ink=ink))
    assert [die.colour for die in dice] == [colour] * 3


def test_a_white_die_is_white_in_poor_light(reader):
    (die,) = reader.read(cv2.convertScaleAbs(dice_in_rows(["4"]), alpha=0.45))
    assert (die.face, die.colour) == ("4", "white")


def test_a_strange_symbol_is_unknown_even_to_a_game_that_wants_swords(reader, strange_dice):
    picture = strange_dice(["zigzag", "ladder", "hourglass"])
    assert faces(reader.read(picture)) == ["unknown"] * 3
    assert not any(die.sure for die in reader.read(picture, expected={"sword", "shield", "bag"}))


def test_a_face_that_the_game_does_not_expect_is_still_read_as_itself(reader):
    assert faces(reader.read(dice_in_rows(["5"]), expected={"sword", "shield", "bag"})) == ["5"]


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (31, 33)])
def test_a_picture_of_any_shape_can_be_read(reader, shape):
    assert reader.read(np.full((*shape, 3), 120, np.uint8)) == []


def test_a_bare_table_has_no_dice_wherever_one_is_expected(reader):
    table = felt_table(640, 360)
    assert reader.read(table, expected={"1"}) == []
    assert reader.read_boxes(table, [Box(100, 100, 150, 150)], expected={"1"}) == [None]


def test_threads_can_share_a_reader(reader):
    with ThreadPoolExecutor(4) as threads:
        read = threads.map(reader.read, [dice_in_rows([face]) for face in FACES])
    assert [faces(dice) for dice in read] == [[face] for face in FACES]


def test_a_quick_reading_names_the_faces_and_is_sure_of_none(reader):
    picture = dice_in_rows(["3", "sword"])
    boxes = [*sorted(reader.find(picture)), Box(2, 2, 40, 40)]
    three, sword, bare_table = reader.read_quickly(picture, boxes)
    assert [(die.face, die.sure) for die in (three, sword)] == [("3", False), ("sword", False)]
    assert bare_table is None
