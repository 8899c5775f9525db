import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from dicekeeper.table.camera import Camera
from dicekeeper.vision.pictures import encode_jpeg
from dicekeeper.vision.teaching import DiceSet, packed
from tests.support.camera import until
from tests.support.fights import start


def upload(picture):
    return {"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(picture)}


def test_a_newcomer_teaches_checks_and_corrects_a_set(page, table, tmp_path, strange_dice):
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames/1.jpg").write_bytes(encode_jpeg(strange_dice(["zigzag"] * 5)))
    table.attach(Camera(table, str(tmp_path / "frames"))).start()
    page.goto("/teaching")
    page.get_by_label("Name of a new set").fill("Runes")
    page.get_by_role("button", name="Start teaching").click()

    page.get_by_label("Name of the face").fill("Zigzag")
    page.get_by_role("button", name="Learn from the camera").click()
    expect(page.locator(".face")).to_contain_text(["5 examples"])
    page.get_by_label("Name of the face").fill("ladder")
    page.get_by_label("From photos").set_input_files(upload(strange_dice(["ladder"] * 6)))
    expect(page.locator(".face")).to_contain_text(["5 examples", "6 examples"])

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove example 6 of ladder").click()
    expect(page.locator(".face")).to_contain_text(["5 examples", "5 examples"])
    page.get_by_role("button", name="Check how well it reads").click()
    expect(page.get_by_role("dialog")).to_contain_text("ladder: 5 of 5 right")
    read = table.dice_sets.reader().read(strange_dice(["ladder", "zigzag"], seed=6))
    assert [die.face for die in read] == ["ladder", "zigzag"]


def test_stickers_print_at_their_true_size_on_one_page(page):
    page.goto("/teaching/stickers?mm=15")
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Stickers")).to_be_hidden()
    stickers = page.locator(".sheet > div").first.locator("svg")
    assert stickers.count() == 6
    assert stickers.first.bounding_box()["width"] == pytest.approx(15 / 25.4 * 96, abs=0.1)
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_a_set_is_exported_deleted_and_imported_again(client, table, strange_dice):
    client.post("/api/sets", json={"name": "Mis/dados"})
    photo = encode_jpeg(strange_dice(["zigzag"] * 2))
    assert client.post("/api/sets/in-use/photos?face=z", data=photo).json == {"added": 2}
    export = client.get("/api/sets/in-use/archive")
    assert "Mis-dados.zip" in export.headers["Content-Disposition"]
    assert client.delete("/api/sets/in-use").json == {"sets": [], "in_use": None}
    assert client.post("/api/sets/archive", data=export.data).json["in_use"] == "Mis/dados"
    assert len(table.dice_sets.store.open("Mis/dados").showing("z")) == 2


@pytest.mark.parametrize(
    ("address", "faces", "status", "cause"),
    [
        ("/api/sets/in-use/photos?face=axe", None, 400, "not a picture"),
        ("/api/sets/in-use/photos?face=axe", [], 422, "No die"),
        ("/api/sets/in-use/photos?face=unknown", ["1"], 400, "A name needs"),
        ("/api/sets/archive", None, 400, "not a zip file"),
    ],
)
def test_a_bad_example_is_explained_and_changes_nothing(
    client, table, strange_dice, address, faces, status, cause
):
    client.post("/api/sets", json={"name": "Mine"})
    answer = client.post(
        address, data=b"text" if faces is None else encode_jpeg(strange_dice(faces))
    )
    assert answer.status_code == status
    assert cause in answer.json["error"]["message"]
    assert table.dice_sets.store.open("Mine").examples == ()


def test_only_the_host_teaches(new_phone):
    assert new_phone().post("/api/sets", json={"name": "Mine"}).status_code == 403


def test_the_page_follows_a_choice_made_elsewhere_and_brings_a_deleted_set_back(
    page, client, table
):
    table.attach(Camera(table, "none"))
    for name in ("Retail", "My dice"):
        client.post("/api/sets", json={"name": name})
    page.goto("/teaching")
    expect(page.locator("html[data-connected] h2", has_text="My dice")).to_be_visible()
    client.post("/api/camera/dice-set", json={"name": "Retail"})
    expect(page.get_by_role("heading", name="Retail")).to_be_visible()
    page.once("dialog", lambda question: "Retail" in question.message and question.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#deleted-sets")).to_contain_text("Retail")
    assert table.dice_sets.store.names() == ["My dice"]
    page.get_by_role("button", name="Bring back").click()
    expect(page.get_by_role("heading", name="Retail")).to_be_visible()


def test_every_action_is_on_the_set_that_it_names(client, table, strange_dice):
    for name in ("a/b", "Retail"):
        client.post("/api/sets", json={"name": name})
    client.post("/api/sets/photos?set=a/b&face=z", data=encode_jpeg(strange_dice(["zigzag"] * 2)))
    first, second = table.dice_sets.store.open("a/b").examples
    assert client.get(f"/api/sets/examples/{first.id}.png?set=a/b").data == first.png
    client.delete("/api/sets/examples?set=a/b", json={"examples": [first.id]})
    assert client.get("/api/sets/archive?set=a/b").data.count(second.png) == 1
    assert client.delete("/api/sets").status_code == 400
    assert client.delete("/api/sets?set=a/b").json == {"sets": ["Retail"], "in_use": "Retail"}
    assert client.delete("/api/sets?set=a/b").status_code == 404
    assert table.dice_sets.store.open("Retail").examples == ()


def test_importing_a_set_of_the_same_name_keeps_the_owners_faces(client, table, strange_dice):
    client.post("/api/sets", json={"name": "Mine"})
    client.post("/api/sets/in-use/photos?face=axe", data=encode_jpeg(strange_dice(["zigzag"])))
    (mine,) = table.dice_sets.store.open("Mine").examples
    client.post("/api/sets/archive", data=packed(DiceSet("mine", (replace(mine, face="bow"),))))
    assert table.dice_sets.store.open("Mine").examples == (mine,)


def test_each_photo_that_fails_is_named_and_the_games_own_set_needs_no_name(
    page, table, strange_dice
):
    start(table)
    page.goto("/teaching")
    page.get_by_label("Name of the face").fill("sword")
    photos = [
        {**upload(strange_dice([])), "name": "empty.jpg"},
        {"name": "<b>diary.jpg", "mimeType": "image/jpeg", "buffer": b"Dear diary"},
        upload(strange_dice(["zigzag"] * 2)),
    ]
    page.get_by_label("From photos").set_input_files(photos)
    expect(page.locator(".face")).to_contain_text("2 of 5")
    failures = ["empty.jpg: No die", "<b>diary.jpg: That is not a picture"]
    expect(page.locator("#failed-photos p")).to_contain_text(failures)
    assert table.dice_sets.store.names() == ["Dice Fights"]


def test_a_camera_that_has_stopped_teaches_nothing(client, table, strange_dice):
    camera = table.attach(Camera(table, "phone"))
    camera.start()
    client.post("/api/sets", json={"name": "Mine"})
    until(lambda: camera.receive(strange_dice(["zigzag"]), "a phone") or camera.frame)
    time.sleep(1.1)
    answer = client.post("/api/sets/examples?set=Mine", json={"face": "axe"})
    assert "stopped sending pictures" in answer.json["error"]["message"]


def test_practice_dice_teach_nothing(client, table):
    camera = table.attach(Camera(table, "practice"))
    camera.start()
    start(table)
    until(lambda: camera.frame and camera.view.kind)
    answer = client.post("/api/sets/in-use/examples", json={"face": "sword"})
    assert "Simulated dice" in answer.json["error"]["message"]
