"""A photo as a roll: first with the shipped models, then the decisions with readings we dictate."""

import io
import json

import numpy as np
import pytest

from tests.support.fights import each, faces, given, roll, start
from vision.dice import Box, Die
from vision.pictures import encode_jpeg

EMPTY_TABLE = encode_jpeg(np.full((480, 640, 3), 120, np.uint8))
PIPS = dict(zip("123456", faces("xxoo$$"), strict=True))


@pytest.fixture
def showing(table, monkeypatch):
    """The next photo shows these dice from left to right."""

    def show(*dice):
        read = [
            Die(Box(90 * place, 100, 90 * place + size, 100 + size), kind, face, "red", 0.9, sure)
            for place, (face, kind, size, sure) in enumerate(dice)
        ]
        monkeypatch.setattr(table.reading.reader(), "read", lambda image, expected: read[::-1])

    return show


def die(face, kind="d6", size=40, sure=True):
    return face, kind, size, sure


def test_real_photos_of_pip_dice_are_played_right_or_not_at_all(client, table, photos):
    folder = photos / "test" / "pips-webcam"
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    played = 0
    for label in labels[::12]:
        game = start(table, *given(0, dice=len(label["dice"])))
        photo = (folder / label["image"]).read_bytes()
        if client.post(f"/api/games/{game}/photo?player=0", data=photo).json["applied"]:
            played += 1
            true = sorted(PIPS[true["face"]] for true in label["dice"])
            assert sorted(each(table, "roll")[0].faces) == true
            assert client.get(f"/pictures/{table.current.step.picture}").mimetype == "image/jpeg"
    assert played >= 4


def test_a_photo_of_no_dice_changes_nothing_even_when_sent_as_a_form(client, table):
    form = {"photo": (io.BytesIO(EMPTY_TABLE), "roll.jpg")}
    answer = client.post(f"/api/games/{start(table)}/photo?player=0", data=form).json
    assert (answer["applied"], answer["dice"], answer["version"]) == (False, [], 0)
    assert "No dice were found" in answer["reason"]


@pytest.mark.parametrize(
    ("query", "body", "status", "words"),
    [
        ("player=0", b"Dear diary", 400, "not a picture"),
        ("player=0", EMPTY_TABLE[:400], 400, "damaged"),
        ("", EMPTY_TABLE, 400, "“player”: this is missing"),
        ("player=Ana", EMPTY_TABLE, 400, "not a whole number"),
        ("player=1", EMPTY_TABLE, 422, "No roll is awaited from Bo"),
        ("player=5", EMPTY_TABLE, 422, "no player 5"),
        ("player=0&move=reroll", EMPTY_TABLE, 422, "only: roll"),
        ("player=0&box=sword", EMPTY_TABLE, 422, "does not own"),
        ("player=0&version=7", EMPTY_TABLE, 409, "moved on"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_names_its_cause(client, table, query, body, status, words):
    game = start(table, roll(1, "xxxxx"))
    response = client.post(f"/api/games/{game}/photo?{query}", data=body)
    assert response.status_code == status
    assert words in response.json["error"]["message"]


@pytest.mark.parametrize(
    ("dice", "read", "words"),
    [
        ([die("1"), die("bag", sure=False)], ["1", None], "Not every die"),
        ([die("1")], ["1"], "needs 2 dice, not 1"),
        ([die("1"), die("2"), die("3")], ["1", "2", "3"], "needs 2 dice, not 3"),
        ([die("1"), die("17", "d12")], ["1", "17"], "“17” is not a face"),
    ],
)
def test_a_doubtful_photo_is_not_played(client, table, showing, dice, read, words):
    game = start(table, *given(0, dice=2))
    showing(*dice)
    answer = client.post(f"/api/games/{game}/photo?player=0", data=EMPTY_TABLE).json
    assert (answer["applied"], answer["faces"], answer["version"]) == (False, read, 1)
    assert words in answer["reason"]


@pytest.mark.parametrize(
    ("query", "beside", "box"),
    [
        ("", [die("shield", size=85)], "shield"),
        ("&box=Bag", [], "bag"),
        ("&box=6", [die("unknown", size=85, sure=False)], "bag"),
    ],
)
def test_the_box_is_read_or_given_and_trackers_are_ignored(
    client, table, showing, query, beside, box
):
    game = start(table, *given(0, dice=2, box=1))
    showing(*beside, die("20", "d20", sure=False), die("2"), die("1", "d4"), die("shield"))
    assert client.post(f"/api/games/{game}/photo?player=0{query}", data=EMPTY_TABLE).json["applied"]
    assert table.record(game).moves[-1] == {**roll(0, "xo"), "box": box}
