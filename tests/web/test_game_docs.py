"""The examples in the docs of Sinister 6, free roll and adding a game, played as written."""

import json
import re
import sys
from pathlib import Path

import pytest
from jinja2 import ChoiceLoader, DictLoader

from dicekeeper import engine
from dicekeeper.engine.free_roll.notation.parser import parse_notation

DOCS = Path(__file__).parents[2] / "docs"


def example(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)[1]


@pytest.fixture
def pig(app, tmp_path, monkeypatch):
    """Adds the page's two files, as a reader would."""
    (tmp_path / "pig").mkdir()
    (tmp_path / "pig" / "__init__.py").write_text(example("adding-a-game.md", "python"), "utf-8")
    monkeypatch.setattr(engine, "__path__", [*engine.__path__, str(tmp_path)])
    board = DictLoader({"boards/pig.html": example("adding-a-game.md", "html")})
    app.jinja_env.loader = ChoiceLoader([board, app.jinja_env.loader])
    yield json.loads(example("adding-a-game.md", "json"))
    sys.modules.pop("dicekeeper.engine.pig", None)


def test_the_added_game_is_offered_played_drawn_and_undone(client, pig):
    assert "Points to win" in client.get("/new?game=pig").text
    started = client.post("/api/games", json=pig).json
    assert started["state"]["players"] == [{"name": "Ana", "score": 0}, {"name": "Bo", "score": 11}]
    assert started["state"]["winners"] == [1]
    assert client.post(f"/api/games/{started['id']}/undo").json["state"]["at_stake"] == 11
    assert "Hold 11" in client.get("/").text
    assert client.post(f"/api/games/{started['id']}/throws", json={"player": 1}).status_code == 200


def test_the_sinister_six_example_plays_one_round(client):
    state = client.post("/api/games", data=example("sinister-six.md", "json")).json["state"]
    assert (state["round"], state["players"][0]["strength"], state["players"][0]["combat"]) == (
        2,
        8,
        4,
    )
    assert state["villains"][1]["boxes"] == ["crossed", "active", "dormant", "dormant"]


def test_the_free_roll_example_takes_12_from_bos_life(client):
    state = client.post("/api/games", data=example("free-roll.md", "json")).json["state"]
    assert [player["counters"] for player in state["players"]] == [{"Life": 20}, {"Life": 8}]


def test_every_notation_in_the_free_roll_table_is_understood():
    page = (DOCS / "free-roll.md").read_text(encoding="utf-8")
    rows = page.partition("| Type | For |")[2].partition("\n\n")[0].splitlines()[2:]
    notations = [typed for row in rows for typed in re.findall("`(.*?)`", row.split("|")[1])]
    assert len(notations) >= 15
    assert all(parse_notation(typed).pools for typed in notations)
