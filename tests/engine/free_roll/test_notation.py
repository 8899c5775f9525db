"""Dice notation as people type it."""

from random import Random

import pytest

from dicekeeper.engine.free_roll.notation.parser import parse_notation
from dicekeeper.engine.refusals import Malformed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6+3", "2d6+3"),
        ("\ufeff 2 D 6\u00a0+ 3\r\n", "2d6+3"),
        ("\uff12\uff44\uff16", "2d6"),
        ("d20 − 1", "1d20-1"),
        ("3 + d8 + 2d6 - 1", "1d8+2d6+2"),
        ("-d4+10", "-1d4+10"),
        ("4D6 KH3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("2d20kl", "2d20kl1"),
        ("adv", "2d20kh1"),
        ("Advantage +5", "2d20kh1+5"),
        ("d20adv+5", "2d20kh1+5"),
        ("d4 + d20 + 5 with disadvantage", "1d4+2d20kl1+5"),
        ("d8 con ventaja", "2d8kh1"),
        ("desventaja CD 12", "2d20kl1 vs 12"),
        ("6d10 ≥ 8", "6d10>=8"),
        ("6d10cs>7", "6d10>7"),
        ("5d6!=6", "5d6!=6"),
        ("5d6 = Swords + 1", "5d6=sword+1"),
        ("5d6=sword-1", "5d6=sword-1"),
        ("3d6=Dragón rojo x2 vs 4", "3d6=dragón rojo*2 vs 4"),
        ("3d8=advantage", "3d8=advantage"),
        ("d20+5>=15", "1d20+5 vs 15"),
        ("d20 vs. DC 15", "1d20 vs 15"),
        ("d% vs <= 40", "1d100 vs <=40"),
        ("4df+1", "4dF+1"),
        ("5d4 × 10", "5d4*10"),
    ],
)
def test_a_notation_is_understood_however_it_is_typed(typed, meant):
    assert str(parse_notation(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "missing at the end"),
        ("2d6+", "missing at the end"),
        ("7", "name some dice"),
        ("2d6 3", "“3” is not understood"),
        ("2d6 2d6", "“2d6” is not understood"),
        ("(2d6)", "is not understood"),
        ("2d7", "there is no d7, only d2, d3, d4"),
        ("0d6", "need no throw"),
        ("101d6", "at most 100 dice"),
        ("60d6+41d4", "at most 100 dice"),
        ("d6+10000", "10000 is more than 9999"),
        ("d6" + "+1" * 50, "at most 100 characters"),
        ("4d6kh5", "no more than are thrown"),
        ("4d6dl4", "keep at least one"),
        ("2d6 adv", "take a single die"),
        ("d20 adv dis", "“dis” is not understood"),
        ("2d6>=7", "no single d6 shows >=7"),
        ("4d6!kh3", "cannot also be kept"),
        ("2d6=sword+d4", "one plain kind"),
    ],
)
def test_a_notation_that_makes_no_sense_is_refused_with_the_cause(typed, reason):
    with pytest.raises(Malformed, match=reason):
        parse_notation(typed)


def test_any_text_is_refused_or_read_as_a_formula_that_spells_itself():
    pieces = (
        "d d6 2d20 4d6 d% dF k kh1 dl ! >= < = + - * x 0 1 3 99 vs dc cs adv dis sword é ² ٣ . {"
    )
    chance, understood = Random(0), 0
    for _ in range(20_000):
        parts = chance.choices([*pieces.split(), " ", "\0"], k=chance.randint(0, 6))
        typed = chance.choice(["", "d20", "3d6", "3d6=a"]) + "".join(parts)
        try:
            formula = parse_notation(typed)
        except Malformed:
            continue
        understood += 1
        assert parse_notation(str(formula)) == formula, typed
    assert understood > 2_000
