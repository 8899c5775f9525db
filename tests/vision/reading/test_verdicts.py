import numpy as np
import pytest

from vision.dice import Box
from vision.reading.classes import KINDS, NOT_A_DIE, PRINTS
from vision.reading.company import in_company
from vision.reading.verdicts import Verdict


def verdict(prints, kinds):
    def scores(names, chances):
        return np.log([chances.get(name, 1e-12) for name in names])

    return Verdict.of(scores(PRINTS, prints), scores(KINDS, kinds))


def test_a_d8_shows_no_9():
    read = verdict({"numeral-9": 0.7, "numeral-6": 0.3}, {"d8": 1})
    assert read.guesses[0] == ("6", pytest.approx(1))


def test_a_17_makes_the_die_a_d20_or_more():
    assert verdict({"numeral-17": 1}, {"d12": 0.8, "d20": 0.2}).kind == "d20"


def test_the_0_of_a_d10_is_its_10():
    assert verdict({"numeral-0": 1}, {"d10": 1}).guesses[0].face == "10"


def test_three_pips_and_a_3_add_up():
    read = verdict({"pips-3": 0.3, "numeral-3": 0.3, "sword": 0.4}, {"d6": 1})
    assert read.guesses[:2] == (("3", pytest.approx(0.6)), ("sword", pytest.approx(0.4)))


def test_what_a_game_expects_settles_a_close_call():
    read = verdict({"sword": 0.4, "numeral-1": 0.6}, {"d6": 1}).narrowed_to({"sword"})
    assert read.guesses[0] == ("sword", pytest.approx(0.4 / (0.4 + 0.6 * 0.05)))


def test_what_a_game_expects_never_makes_a_die():
    read = verdict({NOT_A_DIE: 0.6, "sword": 0.4}, {"d6": 1})
    assert read.narrowed_to({"sword"}).die_chance == pytest.approx(0.4, abs=1e-6)


@pytest.mark.parametrize(("odds", "no_die"), [(0, 0.9), (8, 0.5), (1e9, 9 / 109)])
def test_looking_like_a_taught_face_makes_a_die_likelier_within_bounds(odds, no_die):
    read = verdict({NOT_A_DIE: 0.9, "unknown": 0.1}, {"d6": 1}).with_taught({"axe": odds})
    assert read.chances[NOT_A_DIE] == pytest.approx(no_die)


def die_chances(*finds):
    boxes = [Box(0, 0, size, size) for size, _ in finds]
    alone = [verdict({NOT_A_DIE: 1 - chance, "pips-1": chance}, {"d6": 1}) for _, chance in finds]
    return [round(each.die_chance, 2) for each in in_company(boxes, alone)]


def test_a_doubtful_find_of_another_size_than_the_plain_dice_is_hardly_a_die():
    assert die_chances((50, 0.99), (55, 0.5), (20, 0.5), (120, 0.5)) == [0.99, 0.5, 0.05, 0.05]


def test_size_counts_neither_against_a_plain_die_nor_where_there_is_none():
    assert die_chances((50, 0.99), (200, 0.96)) == [0.99, 0.96]
    assert die_chances((50, 0.6), (200, 0.5)) == [0.6, 0.5]
