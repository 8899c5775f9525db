"""An owner's packs: edited, imported, and taught by play."""

import json
import threading

import pytest

from dicekeeper.engine.dungeon_dice.terms import Sort

PRACTICE, BOX = "/api/packs/practice", "/api/packs/box"
OCTOPUS = [
    {"type": "search", "player": 0, "die": "octopus"},
    {"type": "roll", "player": 0, "faces": [3]},
    {"type": "learn", "player": 0, "reward": "chest", "trophy": "red"},
]


def pack(client, url):
    return json.loads(client.get(url).data)


def start_with_the_box(client):
    rules = {**pack(client, BOX), "starting_equipment": 0, "starting_one_use": 0}
    rolls = [{"type": "roll", "player": seat, "faces": [6 - seat]} for seat in (0, 1)]
    record = {"game": "dungeon-dice", "players": ["Ana", "Bo"], "options": {"dice": "box"}}
    game_id = client.post("/api/games", json={**record, "rules": rules, "moves": rolls}).json["id"]
    return f"/api/games/{game_id}"


def play(client, game, moves):
    for move in moves:
        response = client.post(f"{game}/moves", json=move)
        assert response.status_code == 200, response.json
    return response.json["state"]


def test_a_die_is_added_changed_and_deleted(client):
    client.post(f"{PRACTICE}/dice", json={"name": " Big Club", "die": {"sort": "equipment"}})
    client.patch(f"{PRACTICE}/dice", json={"name": "big club", "die": {"Hands": 2}})
    client.patch(f"{PRACTICE}/dice", json={"name": "big club", "die": {"Hands": 0, "count": 3}})
    assert pack(client, PRACTICE)["dice"]["big club"] == {
        "sort": "equipment",
        "count": 3,
        "hands": 0,
    }
    assert client.post(f"{PRACTICE}/dice", json={"name": "BIG CLUB"}).status_code == 400
    client.delete(f"{PRACTICE}/dice", json={"name": "big club"})
    assert client.delete(f"{PRACTICE}/dice", json={"name": "big club"}).status_code == 404


def test_a_change_of_one_number_leaves_the_others(client):
    client.patch(PRACTICE, json={"fame": {"gold": 4}, "Hands": 3})
    after = client.patch(PRACTICE, json={"fame": {"to_win": 6}}).json
    assert (after["fame"]["gold"], after["fame"]["to_win"], after["hands"]) == (4, 6, 3)


def test_a_refused_edit_names_the_entry_and_changes_nothing(client):
    before = client.patch(PRACTICE, json={"hands": 3}).json
    for sides, named in ((["2", "x"], "dice.ogre.sides.1"), (["2"], "dice.ogre.sides")):
        refused = client.patch(f"{PRACTICE}/dice", json={"name": "ogre", "die": {"sides": sides}})
        assert refused.status_code == 400
        assert f"“{named}”" in refused.json["error"]["message"]
    assert client.put(PRACTICE, data=b"[" * 600_000).status_code == 413
    assert client.patch(PRACTICE, json=[1]).status_code == 400
    assert pack(client, PRACTICE) == before


def test_an_export_can_be_imported_after_going_back_to_the_built_in_pack(client):
    edited = client.patch(PRACTICE, json={"hands": 3}).json
    exported = client.get(PRACTICE).text.replace("\n", "\r\n").encode("utf-8-sig")
    assert client.delete(PRACTICE).json["hands"] == 2
    assert client.put(PRACTICE, data=exported).json == edited


def test_a_damaged_file_is_reported_and_kept_and_play_goes_on(client, table):
    game = start_with_the_box(client)
    file = table.folder / "packs" / "box.json"
    file.parent.mkdir()
    file.write_text('{\n"dice": {oops')
    play(client, game, OCTOPUS)
    for url in ("/new", "/packs/box"):
        assert "packs/box.json is not valid JSON at line 2" in client.get(url).text
    assert client.patch(BOX, json={"hands": 3}).status_code == 400
    assert file.read_text() == '{\n"dice": {oops'


def test_what_a_game_is_told_reaches_the_next_game_unless_it_is_undone(client):
    game = start_with_the_box(client)
    play(client, game, OCTOPUS)
    assert pack(client, BOX)["dice"]["octopus"]["sides"] == ["3 tangle red", "chest"]
    client.post(f"{game}/undo")
    assert "sides" not in pack(client, BOX)["dice"]["octopus"]
    play(client, game, OCTOPUS[2:])
    assert play(client, start_with_the_box(client), OCTOPUS[:2])["fight"]["trophy"] == "red"


def test_a_rematch_remembers_too(client):
    game = start_with_the_box(client)
    play(client, game, OCTOPUS)
    rematch = client.post(f"{game}/rematch").json["id"]
    rules = client.get(f"/api/games/{rematch}/record").json["rules"]
    assert rules["dice"]["octopus"]["sides"] == ["3 tangle red", "chest"]


def test_a_game_does_not_overwrite_what_the_owner_has_edited_since(client):
    game = start_with_the_box(client)
    client.patch(f"{BOX}/dice", json={"name": "octopus", "die": {"sides": ["5 gold", "potion"]}})
    play(client, game, OCTOPUS)
    assert pack(client, BOX)["dice"]["octopus"]["sides"] == ["5 gold", "potion"]


@pytest.mark.parametrize("name", ["practice", "box"])
def test_there_is_a_form_for_every_sort_of_die(client, name):
    for query in ("die=dagger", "die=knight", *(f"sort={sort}" for sort in Sort)):
        assert "Save the die" in client.get(f"/packs/{name}/die?{query}").text
    assert client.get(f"/packs/{name}/die?die=nobody").status_code == 404


def test_only_the_host_changes_a_pack(new_phone):
    phone = new_phone()
    tries = (phone.patch(BOX, json={}), phone.delete(BOX), phone.post(f"{BOX}/dice", json={}))
    assert {response.status_code for response in tries} == {403}


def test_a_move_does_not_wait_for_the_pack_to_be_saved(client, table):
    game, disk_is_free = start_with_the_box(client), threading.Event()
    table.learning.submit(disk_is_free.wait)
    play(client, game, OCTOPUS)
    saved_during_the_move = (table.folder / "packs").exists()
    disk_is_free.set()
    assert not saved_during_the_move
    assert pack(client, BOX)["dice"]["octopus"]["sides"] == ["3 tangle red", "chest"]
