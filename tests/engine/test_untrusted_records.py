"""Whatever is sent as a record or a move, the answer is a game or a refusal in plain words."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekeeper.engine.data import parse_json
from dicekeeper.engine.record import read_record, replay
from dicekeeper.engine.refusals import Refusal
from dicekeeper.engine.text import Text
from tests.support.fights import fight, kept, move

WORDS = st.sampled_from(["sword", "roll", "buy", "override", "life", "box", "{x}", "", "\ud800"])
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text("aé \n", max_size=5)
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3)
)
GOOD = json.dumps(
    {
        **fight(
            move("override", 0, total="bank", value=9),
            *kept("xxx$$", "o$$$$"),
            move("buy", 0, item="die"),
            rerolls="open",
        ),
        "format": 1,
        "rules": {"life": 20, "prices": {"die": 3}},
    }
).encode()


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def what_comes_of(data):
    try:
        record = read_record(parse_json(data, Text("The record")))
        game = record.create_game()
        states = [game.start(), *(outcome.state for _, outcome in replay(game, record.moves))]
    except Refusal as refusal:
        return str(refusal)
    return json.dumps(game.view(states[-1]))


@settings(max_examples=120)
@given(st.data(), VALUES)
def test_any_value_in_any_place(data, value):
    record = json.loads(GOOD)
    spots = list(places(record))
    holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    holder[key] = value
    assert 0 < len(what_comes_of(json.dumps(record).encode()).encode()) < 2000


@settings(max_examples=200)
@given(st.integers(0, len(GOOD)), st.integers(0, 9), st.binary(max_size=6))
def test_any_bytes_in_any_place(start, cut, noise):
    assert 0 < len(what_comes_of(GOOD[:start] + noise + GOOD[start + cut :]).encode()) < 2000


@pytest.mark.parametrize("number", ["NaN", "Infinity", "-Infinity"])
def test_a_number_that_json_lacks_is_named_with_its_line(number):
    typed = f'{{"players": ["NaN \\" Infinity"],\n"format": {number}}}'
    with pytest.raises(Refusal, match=f"line 2, column 11: {number} is not a number"):
        parse_json(typed.encode(), Text("The record"))


def test_a_null_is_quoted_as_it_was_typed():
    with pytest.raises(Refusal, match="“null” is not a whole number"):
        read_record({"format": None, "game": "dice-fights", "players": ["Ana", "Bo"]})
