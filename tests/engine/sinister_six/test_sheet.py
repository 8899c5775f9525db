"""Sheets as owners write them."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from dicekeeper.engine.data import parse_json
from dicekeeper.engine.refusals import Malformed
from dicekeeper.engine.sinister_six import autoplay
from dicekeeper.engine.sinister_six.sheet import Sheet
from dicekeeper.engine.text import Text
from tests.engine.sinister_six.play import SHEET_FILE, Play, plain_sheet

TYPED = SHEET_FILE.read_text(encoding="utf-8")


def read(data):
    return Sheet.parse(parse_json(data, Text("The sheet")), Text("The sheet"))


def with_entry(path, value):
    sheet = place = plain_sheet()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    return json.dumps(sheet).encode()


def test_a_sheet_of_format_1_opens_whole():
    sheet = read(SHEET_FILE.read_bytes())
    assert (sheet.name, sheet.practice, sheet.combat.boxes) == ("Plain sheet", False, 30)
    assert [box.cost for box in sheet.city] == [1, 2, 2, 3, 3]
    assert (sheet.box(6, 4).effects, sheet.villain(2).die_effect) == (("defeat",), "city")
    assert read(json.dumps(sheet.as_json()).encode()) == sheet


@pytest.mark.parametrize(
    "data",
    [
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.replace("\n", "\r\n").encode(),
        re.sub(r'"([a-z_]+)"', lambda word: f'" {word[1].upper()} "', TYPED).encode(),
        re.sub(r": (\d+)", r': " \1 "', TYPED).encode(),
        TYPED.replace("die_effect", "Die effect").replace('"format": 1,', "").encode(),
        json.dumps(plain_sheet(villains=plain_sheet()["villains"][::-1])).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "case-and-spaces", "quoted", "loose-keys", "any-order"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(data):
    assert read(data) == read(TYPED.encode())


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("format", 2, "from a newer Dicekeeper"),
        ("name", "x" * 41, "at most 40 characters"),
        ("strength.start", 0, "must start with some Strength"),
        ("combat.start", 31, "“combat”: the track has fewer boxes"),
        ("suit.boxes", 10**6, "“suit.boxes”: 1000000 is more than 99"),
        ("city.1.cost", "two", "“city.1.cost”: “two” is not a whole number"),
        ("city.1.discount", "shop", "“shop” is not one of combat, suit, city"),
        ("city", [{"cost": 1}], "“city”: give at least 5"),
        ("villains.1.number", 1, "no villain has the number 2"),
        ("villains.0.die_effect", "defeat", "only an action box"),
        ("villains.0.boxes.3.effects", ["impakt"], "“impakt” is not one of"),
        ("villains.0.boxes.3.resistence", 1, "check its spelling"),
    ],
)
def test_a_mistake_is_named_with_its_place(path, value, reason):
    with pytest.raises(Malformed, match=reason):
        read(with_entry(path, value))


def test_a_damaged_sheet_is_refused_or_can_be_played():
    chance, played = Random(0), 0
    tokens = re.findall(r'"[^"]*"|\d+|.', TYPED, flags=re.DOTALL)
    spares = [*tokens, "0", "-1", "9", "1e99", "null", "true", "[]", "{}", '""', "9" * 5000]
    for _ in range(600):
        damaged = list(tokens)
        place = chance.choice([n for n, token in enumerate(tokens) if token.strip()])
        damaged[place] = chance.choice([spare for spare in spares if spare.strip(" \n,:")])
        with suppress(Malformed):
            game = Play(read("".join(damaged).encode()).as_json()).game
            *_, (_, last) = autoplay.play(game, autoplay.at_random, 0)
            assert last.state.ending
            played += 1
    assert played > 10
