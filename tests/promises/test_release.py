"""The two promises: a release's programs keep working, and what it stored opens whole."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.promises import script

ROOT = Path(__file__).parents[2]
RELEASE = Path(__file__).with_name("release-0.1")
WORDING = {"message", "text"}
VARYING = {
    *("id", "host", "time", "started", "played", "folder", "value", "fps", "delivered"),
    *("confidence", "pixels", "milliamps", "box", "colour", "part"),
}
"""These differ from run to run, or from model to model, so only their types are compared."""


def lost(old, new, loose=frozenset(), path="", by_type=False):
    """Each place where `new` lacks what `old` had, or says something else. It may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from lost(value, new[key], loose, f"{path}/{key}", by_type or key in loose)
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, value in enumerate(old):
            yield from lost(value, new[place], loose, f"{path}/{place}", by_type)
    elif not (old == new or (by_type and (old is None or kind_of(old) is kind_of(new)))):
        yield f"{path} was {old!r}, and is {new!r}"


def kind_of(value):
    return float if type(value) is int else object if isinstance(value, list) else type(value)


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """The commands run outside the checkout, and still find this copy of it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.mark.parametrize(
    ("new", "faults"),
    [
        ({"id": "b", "dice": [{"face": "1", "cocked": False}]}, []),
        ({"id": 7, "dice": [{"face": "1"}]}, ["/id was 'a', and is 7"]),
        ({"id": "a", "dice": [{"face": "2"}]}, ["/dice/0/face was '1', and is '2'"]),
        ({"dice": []}, ["/id is gone", "/dice was [{'face': '1'}], and is []"]),
    ],
)
def test_the_comparison_allows_new_fields_and_nothing_else(new, faults):
    assert list(lost({"id": "a", "dice": [{"face": "1"}]}, new, {"id"})) == faults


def test_the_routes_answer_as_they_did():
    assert list(lost(recorded("routes"), script.use_the_routes(), WORDING | VARYING)) == []


def test_the_camera_and_the_leds_answer_as_they_did():
    assert list(lost(recorded("devices"), script.use_the_devices(), VARYING)) == []


def test_the_commands_keep_their_flags_and_print_what_they_did(photos):
    answers = script.use_the_commands(photos / "test" / "videos" / "throw_1.mp4")
    assert list(lost(recorded("commands"), answers, VARYING)) == []


def test_the_releases_data_folder_opens_whole_and_play_goes_on(monkeypatch):
    monkeypatch.setenv("DICEKEEPER_HOME", shutil.copytree(RELEASE / "data", Path("data")).name)
    assert list(lost(recorded("inventory"), script.inventory())) == []
    doctor = [*script.COMMAND, "doctor", "--port", "0"]
    assert "“Runes” opens: moon" in subprocess.check_output(doctor, encoding="utf-8")
    Path("data/settings/webhooks.json").unlink()  # Its address is not this test's to call.
    with script.serving() as table:
        state = table.ask("POST /api/games/current/undo")["state"]
        assert state["players"][1]["roll"]["faces"] == ["sword"] * 3 + ["bag"] * 2
        assert table.ask("POST /api/games/current/taps/fight")["state"]["players"][0]["life"] == 18


def test_the_game_that_the_releases_docs_taught_still_plays(tmp_path, monkeypatch):
    """In a clone, as those docs had it. This one has no links, like a clone on Windows."""

    def not_needed(folder, names):
        links = (name for name in names if Path(folder, name).is_symlink())
        return {"__pycache__", "checkpoints", "training", *links}

    for package in ("dicekeeper", "web", "table", "vision", "engine", "firmware_bridge", "models"):
        shutil.copytree(ROOT / package, tmp_path / "clone" / package, ignore=not_needed)
    page = (RELEASE / "adding-a-game.md").read_text("utf-8")
    rules, board, record = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    for file, text in (("engine/pig/__init__.py", rules), ("web/templates/boards/pig.html", board)):
        Path("clone", file).parent.mkdir(exist_ok=True)
        Path("clone", file).write_text(text, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "clone"))
    with script.serving("--camera", "none") as table:
        assert table.ask("POST /api/games", record.encode())["state"]["winners"] == [1]
        assert table.ask("POST /api/games/current/undo")["state"]["at_stake"] == 11
        with table.open("GET /") as dashboard:
            assert "Hold 11" in dashboard.read().decode()
        refused = table.ask("POST /api/games/current/moves", {"type": "hold", "player": 0})
        assert refused["error"]["code"] == "illegal"
