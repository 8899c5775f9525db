"""Pages as the server draws them."""

import re
from pathlib import Path
from random import Random

import pytest

from dicekeeper.web import language
from tests.engine.dice_fights.test_random_games import random_move
from tests.support.fights import fight, given, kept, move, roll, start

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Roll your dice"
msgstr "Würfelt"

msgid "Undo"
msgstr "Zurück"

msgid "There is no game “{id}”."
msgstr "Es gibt kein Spiel „{id}“."
"""


@pytest.fixture
def german(tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text(GERMAN, "utf-8")
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    language.languages.cache_clear()
    yield {"Accept-Language": "fr;q=0.9, de-AT;q=0.8, en;q=0.5"}
    language.languages.cache_clear()


def test_the_first_page_sets_up_a_game_and_later_shows_it(client, table):
    assert "Start the game" in client.get("/").text
    start(table, *given(0, attack=3), *kept("xx$$$", "oooo$"))
    assert "2 swords × 3 = 6, 4 blocked, 2 damage" in client.get("/").text


def test_the_set_up_screen_starts_from_the_last_game(client, table):
    start(table, players=3, one_purchase=True)
    page = " ".join(client.get("/new").text.split())
    assert 'value="Cy"' in page
    assert 'name="options.one_purchase" checked' in page


def test_pages_and_errors_follow_the_browsers_language(client, table, german):
    start(table, roll(0, "xxxxx"))
    page = client.get("/", headers=german).text
    assert all(words in page for words in ('lang="de"', "Würfelt", "Zurück"))
    assert (
        "Es gibt kein Spiel" in client.get("/api/games/7", headers=german).json["error"]["message"]
    )
    client.set_cookie(language.LANGUAGE_COOKIE, "en")
    assert "Roll your dice" in client.get("/", headers=german).text


def test_names_stay_text_everywhere(client):
    names = ["<img src=x>{0}", "' onclick='x\" %s"]
    record = {**fight(*given(1, life=1), *kept("xxxxx", "xxxxx")), "players": names}
    game = client.post("/api/games", json=record).json["id"]
    paths = ("/", "/new", "/phones", f"/games/{game}/log", f"/games/{game}/steps/2")
    for path in (*paths, f"/games/{game}/players/0/totals/dice?label=<img src=x>"):
        page = client.get(path).text
        assert "&lt;img src=x&gt;{0}" in page
        assert "<img src=x" not in page
        assert "' onclick='" not in page


def test_an_undo_says_what_was_undone(client, table):
    table.undo(start(table, *kept("$$$oo", "ooooo"), move("buy", 0, item="die")))
    assert "Undone: Ana buys “Extra die” for 3 gold" in client.get("/").text


def test_a_game_without_a_board_gets_a_plain_one(app, client, table, monkeypatch):
    start(table, roll(0, "xxxxx"), roll(1, "ooooo"))
    monkeypatch.setattr(table.current.game, "name", "brand-new")
    page = client.get("/").text
    assert page.count('data-total="life"') == 2
    assert '{"player": 1, "type": "keep"}' in page


@pytest.mark.parametrize(("players", "rerolls"), [(2, "in-turn"), (3, "strict"), (4, "open")])
def test_every_position_of_a_game_can_be_drawn(client, table, new_phone, players, rerolls):
    chance = Random(players)
    heads = [given(seat, life=2, bank=12, box=seat % 2) for seat in range(players)]
    start(table, *(raw for head in heads for raw in head), players=players, rerolls=rerolls)
    phone = new_phone(seat=1)
    while (now := table.current).waiting:
        table.play(now.id, random_move(now.game, now.state, chance))
        assert chance.choice((client, phone)).get("/").status_code == 200
    assert "Rematch" in client.get("/").text


def test_every_route_that_a_template_names_exists(app):
    templates = Path(app.root_path, "templates").rglob("*.html")
    text = "".join(template.read_text("utf-8") for template in templates)
    named = set(re.findall(r"""url_for\(["'](\w+\.\w+)["']""", text))
    assert len(named) > 50
    assert named - set(app.view_functions) == set()
