"""The board and its dialogs, as the server draws them."""

import html
import json
import re
from random import Random

import pytest

from dicekeeper.bench.games.dungeon_dice import random_game, random_table
from dicekeeper.engine.dungeon_dice.options import Dice
from dicekeeper.engine.record import Record
from dicekeeper.table.game.steps import Source

DEALT = [
    {"type": "draw", "player": seat, "die": die}
    for seat in (0, 1)
    for die in ("sword", "dagger", "key", "bomb")
]


def buttons(page):
    found = re.findall(r"<button[^>]*data-move='([^']*)'", page)
    return [json.loads(html.unescape(move)) for move in found]


def situation(game, state):
    (asked, *_), task = game.waiting(state) or [None], game.play(state).task
    return state.phase, type(task), getattr(task, "topic", None), asked and asked.moves[:2]


@pytest.mark.parametrize(("dice", "seed"), [(Dice.PRACTICE, 2), (Dice.BOX, 1)])
def test_every_situation_has_a_way_on_and_every_button_is_legal(client, table, dice, seed):
    chance = Random(seed)
    game = random_table(chance, dice)
    game_id = table.start(Record.of(game)).id
    seen, unplayed = set(), []
    for move, outcome in random_game(game, chance):
        unplayed.append(move)
        state = outcome.state
        if situation(game, state) in seen:
            continue
        seen.add(situation(game, state))
        table.play_together(game_id, unplayed, source=Source.IMPORT)
        unplayed.clear()
        page = client.get("/").text
        for dialog in set(re.findall(r'data-dialog="(/games/\w+/heroes/[^"]*)"', page)):
            response = client.get(html.unescape(dialog))
            assert response.status_code == 200
            page += response.text
        for button in buttons(page):
            game.apply(state, game.with_chance(state, game.parse_move(button), Random(0)))
        for asked in game.waiting(state)[:1]:
            assert f'"type": "{asked.moves[0]}"' in page or "roll-buttons" in page
    assert len(seen) > 15
    assert "wins!" in page


def test_a_phone_sees_every_hero_and_only_its_own_buttons(client, new_phone):
    rolls = [{"type": "roll", "player": seat, "faces": [6 - seat]} for seat in (0, 1)]
    keeps = [{"type": "pass", "player": seat} for seat in (0, 1)]
    record = {"game": "dungeon-dice", "players": ["Ana", "Bo"], "moves": DEALT + rolls + keeps}
    game_id = client.post("/api/games", json=record).json["id"]
    ana, bo = new_phone(0), new_phone(1)
    assert [move["type"] for move in buttons(ana.get("/").text)] == ["search", "rest"]
    assert (buttons(page := bo.get("/").text), page.count('class="player hero')) == ([], 2)
    assert bo.get(f"/games/{game_id}/heroes/1/trade").status_code == 200
    assert bo.get(f"/games/{game_id}/heroes/0/trade").status_code == 403
    assert client.get(f"/games/{game_id}/heroes/0/equip?hero=9").status_code == 422


def test_a_dialog_that_is_opened_too_late_is_refused_and_does_not_crash(client):
    game_id = client.post("/api/games", json={"game": "dungeon-dice", "players": ["A", "B"]}).json[
        "id"
    ]
    assert "no fight going on" in client.get(f"/games/{game_id}/heroes/0/ask").text


def test_the_name_of_a_die_stays_text(client):
    name = "<b onclick='x'>{0}"
    draw = {"type": "draw", "player": 0, "die": name, "sort": "equipment"}
    record = {"game": "dungeon-dice", "players": ["A", "B"], "options": {"dice": "box"}}
    assert client.post("/api/games", json={**record, "moves": [draw]}).status_code == 201
    page = client.get("/").text
    assert "<b onclick" not in page
    assert "&lt;b onclick=&#39;x&#39;&gt;{0}" in page


def test_a_live_draw_is_recorded_so_that_undo_and_replay_are_exact(client):
    game_id = client.post("/api/games", json={"game": "dungeon-dice", "players": ["A", "B"]}).json[
        "id"
    ]
    dealt = client.post(f"/api/games/{game_id}/taps/deal").json["state"]
    assert dealt["bags"] == {"monster": 27, "one-use": 17, "equipment": 18, "artifact": 9}
    record = client.get(f"/api/games/{game_id}/record").json
    assert client.post(f"/api/games/{game_id}/undo").json["state"]["bags"]["equipment"] == 22
    assert client.post("/api/games", json=record).json["state"] == dealt
