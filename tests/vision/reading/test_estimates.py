import numpy as np
import pytest

from dicekeeper.vision.dice import Box
from dicekeeper.vision.reading.classes import KINDS, NOT_A_DIE, PRINTS
from dicekeeper.vision.reading.estimates import Estimate
from dicekeeper.vision.reading.priors import by_rows, by_size


def estimate(prints, kinds):
    def scores(names, chances):
        return np.log([chances.get(name, 1e-12) for name in names])

    return Estimate.of(scores(PRINTS, prints), scores(KINDS, kinds))


def test_a_d8_shows_no_9():
    read = estimate({"numeral-9": 0.7, "numeral-6": 0.3}, {"d8": 1})
    assert read.guesses[0] == ("6", pytest.approx(1))


def test_a_17_makes_the_die_a_d20_or_more():
    assert estimate({"numeral-17": 1}, {"d12": 0.8, "d20": 0.2}).kind == "d20"


def test_the_0_of_a_d10_is_its_10():
    assert estimate({"numeral-0": 1}, {"d10": 1}).guesses[0].face == "10"


def test_three_pips_and_a_3_add_up():
    read = estimate({"pips-3": 0.3, "numeral-3": 0.3, "sword": 0.4}, {"d6": 1})
    assert read.guesses[:2] == (("3", pytest.approx(0.6)), ("sword", pytest.approx(0.4)))


def test_what_a_game_expects_settles_a_close_call():
    read = estimate({"sword": 0.4, "numeral-1": 0.6}, {"d6": 1}).narrowed_to({"sword"})
    assert read.guesses[0] == ("sword", pytest.approx(0.4 / (0.4 + 0.6 * 0.05)))


def test_what_a_game_expects_never_makes_a_die():
    read = estimate({NOT_A_DIE: 0.6, "sword": 0.4}, {"d6": 1})
    assert read.narrowed_to({"sword"}).die_chance == pytest.approx(0.4, abs=1e-6)


@pytest.mark.parametrize(("print_", "face"), [("tens-0", "00"), ("tens-7", "70")])
def test_a_d10_that_shows_tens_is_a_tens_die(print_, face):
    read = estimate({print_: 1}, {"d10": 0.4, "d12": 0.6})
    assert (read.face, read.kind) == (face, "d00")


def test_a_10_is_sure_even_if_its_die_may_be_a_tens_die():
    read = estimate({"tens-1": 0.4, "numeral-10": 0.6}, {"d10": 1})
    assert (read.guesses[0], read.kind) == (("10", pytest.approx(1)), "d10")


def die_chances(*detections):
    boxes = [Box(0, 0, size, size) for size, _ in detections]
    alone = [
        estimate({NOT_A_DIE: 1 - chance, "pips-1": chance}, {"d6": 1}) for _, chance in detections
    ]
    return [round(each.die_chance, 2) for each in by_size(boxes, alone)]


def test_a_doubtful_find_of_another_size_than_the_plain_dice_is_hardly_a_die():
    assert die_chances((50, 0.99), (55, 0.5), (20, 0.5), (120, 0.5)) == [0.99, 0.5, 0.05, 0.05]


def test_size_counts_neither_against_a_plain_die_nor_where_there_is_none():
    assert die_chances((50, 0.99), (200, 0.96)) == [0.99, 0.96]
    assert die_chances((50, 0.6), (200, 0.5)) == [0.6, 0.5]


def left_of(places, print_, chance):
    boxes = [Box(x, y, x + 50, y + 50) for x, y in [*places, (110, 25)]]
    alone = [estimate({NOT_A_DIE: 1 - chance, print_: chance}, {"d6": 1})] * len(places)
    adjusted = by_rows(boxes, [*alone, estimate({"pips-4": 1}, {"d6": 1})])
    return [each.face for each in adjusted if each.die_chance > 0.2]


ROWS = [(56 * column + 15 * row, 56 * row) for row in range(3) for column in range(8)]


def test_long_rows_of_doubtful_finds_are_keys_and_a_die_on_them_stays():
    assert left_of(ROWS, "unknown", 0.8) == ["4"]


def test_plain_dice_in_rows_and_doubtful_dice_in_a_heap_are_still_dice():
    heap = np.array(ROWS) + np.random.default_rng(0).uniform(-14, 14, (len(ROWS), 2))
    assert len(left_of(ROWS, "unknown", 0.99)) == len(left_of(heap, "unknown", 0.8)) == 25
