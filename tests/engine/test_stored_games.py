"""Games of Sinister 6 and free roll, as the first release stored them. Never change the files."""

from pathlib import Path

from dicekeeper.engine.data import parse_json
from dicekeeper.engine.record import read_record, replay
from dicekeeper.engine.text import Text


def opened(package):
    """The record must still replay to the state that was stored with it."""
    folder = Path(__file__).with_name(package)
    raw = parse_json((folder / "record-rules-1.json").read_bytes(), Text("The game record"))
    record = read_record(raw)
    game = record.create_game()
    *_, (_, last) = replay(game, record.moves)
    assert game.load_state((folder / "state-rules-1.json").read_bytes()) == last.state
    return game.view(last.state)


def test_a_game_on_the_practice_sheet_opens_whole():
    view = opened("sinister_six")
    assert (view["winners"], view["sheet"], view["players"][0]["city"]) == (
        [0],
        "Practice sheet",
        6,
    )


def test_a_free_roll_opens_whole_in_the_middle_of_a_notation():
    ana, bo = opened("free_roll")["players"]
    assert (ana["counters"], bo["counters"]) == ({"Life": 17, "Gold": 9}, {"Life": 8, "Gold": 2})
    assert (ana["last_roll"]["passed"], bo["asked"]["dice"]) == (True, ["d10"])
