"""What the page says while the camera waits, asks, or cannot go on."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from dicekeeper.bench.live.clips import DrawnScene, FramePlayer
from dicekeeper.bench.live.mjpeg import MjpegCamera
from dicekeeper.engine.record import read_record
from dicekeeper.vision.pictures import encode_jpeg, load_picture
from dicekeeper.vision.practice import Tabletop
from dicekeeper.vision.recording import notes_of
from dicekeeper.vision.settling import Activity, RestDetector
from tests.support.camera import photo_of, rolls_of, until
from tests.support.fights import dice, roll, start

FREE_ROLL = read_record({"game": "free-roll", "players": ["Ana"]})


@pytest.fixture
def stop_in_mid_throw(monkeypatch):
    """The camera's thread stands still at the first rolling die, until it may go on."""
    stopped, go_on, see = Event(), Event(), RestDetector.see

    def see_and_wait(rest_detector, frame):
        if Activity.ROLLING in rest_detector.activities:
            stopped.set()
            go_on.wait(90)
        return see(rest_detector, frame)

    def arm():
        monkeypatch.setattr(RestDetector, "see", see_and_wait)
        return stopped, go_on

    monkeypatch.setattr("dicekeeper.table.camera.camera.TAP_WAITS", 90)
    yield arm
    go_on.set()


def test_fight_waits_for_a_reroll_that_is_still_rolling_and_says_so(
    client, table, watch, stop_in_mid_throw, monkeypatch
):
    monkeypatch.setattr("random.Random.choice", lambda _, sides: "sword")
    game = start(table, roll(0, "ooooo"), roll(1, "$$$$$"))
    camera = watch("practice")
    lying = until(lambda: next((t.dice for t in camera.view.practice if t.player == 0), None))
    stopped, go_on = stop_in_mid_throw()
    camera.throw_practice_dice(0, [number for number, _ in lying[:2]])
    assert stopped.wait(90)
    url, body = f"/api/games/{game}/taps/fight", {"version": table.current.version}
    with ThreadPoolExecutor() as pool:
        tap = pool.submit(client.application.test_client().post, url, json=body)
        until(lambda: "Your tap waits" in client.get("/").text)
        go_on.set()
        assert tap.result().status_code == 200
    assert [each.life for each in table.current.state.players] == [20, 18]


def test_fight_does_not_pass_over_a_question(client, table, watch, inbox):
    game = start(table, roll(0, "ooooo"), roll(1, "$$$$$"))
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("1122")))
    camera = watch(inbox)
    (question,) = until(lambda: camera.view.questions)
    refused = client.post(f"/api/games/{game}/taps/fight", json={})
    assert (refused.status_code, camera.view.questions) == (422, (question,))
    why = client.get(f"/camera/decisions/{question.number}").text
    assert "the game expects: 5. Dice that were seen: 4." in why
    camera.dismiss(question.number)
    assert client.post(f"/api/games/{game}/taps/fight", json={}).status_code == 200


def test_each_roll_says_why_it_was_scored_also_after_a_restart(page, table, watch, inbox):
    table.start(FREE_ROLL)
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("25")))
    camera = watch(inbox)
    page.goto("/")
    page.get_by_role("button", name="Why was that scored?").click()
    expect(page.locator("dialog .accounts li")).to_have_text(["In the roll: thrown"] * 2)
    camera.set_up({"source": "none"})
    page.reload()
    page.get_by_role("button", name="See or correct this roll").first.click()
    page.get_by_role("button", name="Why was that scored?").click()
    expect(page.locator("dialog .mark")).to_have_count(2)


def test_the_last_seconds_are_saved_with_the_zones(client, table, watch, tmp_path):
    start(table)
    assert client.get("/api/camera/recording.mp4").status_code == 404
    camera = watch("practice")
    until(lambda: camera.view.decision and camera.view.recording)
    (tmp_path / "saved.mp4").write_bytes(client.get("/api/camera/recording.mp4").data)
    notes = notes_of(tmp_path / "saved.mp4")
    assert (notes.zones, len(notes.decisions[0].dice)) == ([(0, 0, 0.5, 1), (0.5, 0, 1, 1)], 5)


def test_practice_dice_teach_nothing(table, watch):
    start(table, roll(1, "$$$$$"))
    camera = watch("practice")
    until(lambda: camera.view.questions or rolls_of(table)[1:])
    for question in camera.view.questions:
        camera.accept(question.number, 0)
    table.correct(table.current.id, table.current.step.number, dice("xo$xo"))
    assert table.dice_sets.store.names() == []


def test_a_camera_that_is_turned_too_far_scores_nothing_until_the_zones_are_confirmed(
    client, table, watch
):
    scene, elsewhere = DrawnScene(640, 360, 36), DrawnScene(640, 360, 36)
    wall = np.random.default_rng(0).integers(40, 200, (9, 16, 1), np.uint8).repeat(3, axis=2)
    elsewhere.table = Tabletop(wall.repeat(40, axis=0).repeat(40, axis=1), 36, scene.chance)
    player = FramePlayer(scene.film(0, 0.4, 15), 15)
    with MjpegCamera(player.next_jpeg) as stream:
        start(table)
        camera = watch(stream.url)
        until(lambda: camera.health()["state"] == "waiting" and camera.view.recording)
        player.idle = elsewhere.film(0, 0.4, 15)
        until(lambda: "turned too far to follow" in client.get("/").text)
        assert client.get("/api/health").json["camera"]["state"] == "needs-a-look"
        client.post("/api/camera/zones/confirm")
        assert until(lambda: camera.health()["state"] == "waiting")


def test_the_set_up_shows_the_tilt_with_its_limits_and_zones_that_overlap(client, watch, inbox):
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("12456", tilt=25)))
    camera = watch(inbox, tilt="auto")
    assert until(lambda: camera.health()["tilt"]) == pytest.approx(37, abs=8)
    client.put("/api/camera/zones", json={"zones": [[0, 0, 0.7, 1], [0.3, 0, 1, 1]]})
    page = client.get("/camera").text
    assert f"Tilt: {camera.view.tilt}° off vertical" in page
    assert "60° for six-sided dice, and 50° for d8 to d20" in page
    assert "The zones for 2 players overlap" in page


def test_mirrored_numerals_are_pointed_out_and_one_tap_flips_the_picture(
    page, watch, inbox, photos
):
    camera = watch(inbox, tilt="auto")
    for photo in sorted((photos / "test" / "numerals-tower").glob("*.jpg")):
        shown = camera.view.dice
        mirrored = cv2.flip(load_picture(photo), 1)
        (inbox / photo.name).write_bytes(encode_jpeg(mirrored, quality=95))
        until(lambda: camera.view.dice != shown)  # noqa: B023
        if camera.view.mirrored:
            break
    page.goto("/camera")
    page.get_by_role("button", name="Flip the picture").click()
    expect(page.get_by_label("Flip it from left to right")).to_be_checked()
    expect(page.get_by_text("The numerals look mirrored")).to_be_hidden()


def test_the_picture_is_turned_and_flipped_as_the_set_up_says(client, watch):
    camera, picture = watch("phone"), np.zeros((360, 640, 3), np.uint8)
    picture[:90, :160] = 255
    client.post("/api/camera/settings", json={"flip": True, "rotation": 90})
    until(lambda: camera.view.zones)

    def seen():
        client.post("/api/camera/frames", data=encode_jpeg(picture))
        return camera.frame and camera.frame.size == (360, 640)

    until(seen)
    corners = camera.frame.image[[20, 20, -20, -20], [20, -20, 20, -20], 0]
    assert (corners > 128).tolist() == [False, False, False, True]
