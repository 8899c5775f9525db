"""Free roll through the API."""

import pytest


@pytest.fixture
def url(client):
    record = {"game": "free-roll", "players": ["Ana", "Bo"], "options": {"counters": "Life 20"}}
    return "/api/games/" + client.post("/api/games", json=record).json["id"]


@pytest.mark.parametrize(
    "move",
    [
        {"type": "finish", "winners": [1]},
        {"type": "define", "counter": "Gold", "everyone": True},
        {"type": "ask", "notation": "d6", "everyone": True},
    ],
)
def test_a_seat_cannot_move_for_everyone(url, client, new_phone, move):
    assert new_phone(seat=1).post(f"{url}/moves", json=move | {"player": 1}).status_code == 403
    assert client.post(f"{url}/moves", json=move | {"player": 1}).status_code == 200


def test_correcting_a_die_works_out_the_notation_and_its_counter_again(url, client):
    ask = {"type": "ask", "player": 0, "notation": "d20-d4", "feed": {"counter": "life"}}
    client.post(f"{url}/moves", json=ask)
    dice = [{"face": "3", "kind": "d4"}, {"face": "6", "kind": "d20"}]
    rolled = client.post(f"{url}/rolls", json={"player": 0, "dice": dice}).json
    assert rolled["state"]["players"][0]["counters"] == {"Life": 23}
    dice[1]["face"] = "9"
    corrected = client.post(f"{url}/steps/{rolled['version']}/correction", json={"dice": dice}).json
    assert corrected["state"]["players"][0]["counters"] == {"Life": 26}


def test_a_notation_can_be_thrown_on_screen(url, client):
    client.post(f"{url}/moves", json={"type": "ask", "player": 1, "notation": "3d8+d20+100"})
    last = client.post(f"{url}/throws", json={"player": 1}).json["state"]["players"][1]["last_roll"]
    assert [die["kind"] for die in last["dice"]] == ["d8", "d8", "d8", "d20"]
    assert last["total"] == 100 + sum(int(die["face"]) for die in last["dice"])


def test_names_and_faces_stay_text_on_the_board(url, client):
    for move in ({"type": "define", "counter": "<u>'x"}, {"type": "roll", "faces": ["<u>'y"]}):
        assert client.post(f"{url}/moves", json=move | {"player": 0}).status_code == 200
    page = client.get("/").text
    assert "&lt;u&gt;&#39;y" in page
    assert "<u>" not in page
