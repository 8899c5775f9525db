import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from tests.support.fights import fight, given, kept, move, roll

STORED = Path(__file__).parents[1] / "stored"
ROUND = {**fight(*kept("xxx$$", "o$$$$")), "players": ["Ana", "Bö"]}
TEXT = json.dumps(ROUND, indent=2, ensure_ascii=False)


@pytest.fixture
def replay(tmp_path):
    def run(record, *flags):
        file = tmp_path / "our game.json"
        file.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return CliRunner().invoke(main, ["replay", str(file), *flags])

    return run


def test_the_summary_gives_the_totals_and_whose_move_it_is(replay):
    assert replay(ROUND).stdout.splitlines() == [
        "Dice Fights",
        "  Ana  Life 20, Bank 2, Attack 1, Defense 1, Gold 1",
        "  Bö   Life 18, Bank 4, Attack 1, Defense 1, Gold 1",
        "Waiting for Bö: Go shopping",
    ]


def test_the_summary_of_a_finished_game_says_who_won_and_why(replay):
    result = replay(fight(*given(1, life=5), *kept("xxxxx", "$$$$$")))
    assert result.stdout.endswith("Ana wins as the last one standing.\n")


def test_the_log_goes_to_standard_error_and_leaves_the_json_clean(replay):
    result = replay(ROUND, "--json", "--log")
    assert json.loads(result.stdout)["waiting"] == [{"player": 1, "moves": ["buy", "done"]}]
    assert "3 swords, 1 blocked, 2 damage" in result.stderr


def test_a_record_of_format_1_opens_whole(replay):
    """Never write this file again: a new format adds one beside it."""
    state = json.loads(replay((STORED / "record-1.json").read_bytes(), "--json").stdout)
    totals = [(each["name"], each["life"], each["dice"]) for each in state["players"]]
    assert totals == [("Ana", 19, 5), ("Bö", 16, 5), ("Cy", 18, 6)]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace('"sword"', '" Sword "').replace('"type"', '"Type"').encode(),
        TEXT.replace("dice-fights", "Dice Fights").replace('"keep"', '"KEEP"').encode(),
    ],
    ids=["bom and crlf", "utf-16", "windows-1252", "spaces and capitals", "title"],
)
def test_a_record_means_the_same_however_it_was_saved(replay, saved):
    assert replay(saved, "--json").stdout == replay(ROUND, "--json").stdout != ""


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (fight(roll(0, "xxxxx"), move("keep", 0)), "Move 2 (moves[1]): Ana has no move now"),
        (fight(move("dance", 0)), "Move 1 (moves[0]): “dance” is not a type of move"),
        (b'{"game": "dice-fights",\n "players": ["Ana" "Bo"]}', "line 2, column 20"),
        (b'{"game": "dice-fights", "game": "free-roll"}', "“game” is given twice"),
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x81", "is not valid JSON"),
        ({**fight(), "format": 2, "hats": []}, "newer Dicekeeper"),
        ({**fight(), "rules_version": 99}, "newer rules"),
        ({**fight(), "players": ["Ana", "B\no"]}, "one line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_exits_2_naming_the_file_and_the_cause(replay, record, words):
    result = replay(record)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "our game.json" in result.stderr
    assert words in result.stderr


def test_a_missing_file_exits_2(tmp_path):
    result = CliRunner().invoke(main, ["replay", str(tmp_path / "lost.json")])
    assert result.exit_code == 2
    assert "lost.json cannot be opened" in result.stderr
