"""Folders, videos and the practice table, with real threads and models."""

import os
import shutil

import pytest

from dicekeeper.engine.record import read_record
from dicekeeper.table.camera import Camera
from dicekeeper.vision.pictures import encode_jpeg
from tests.support.camera import frames_of_a_throw, photo_of, rolls_of, until, write_video
from tests.support.fights import roll, start

FREE_ROLL = read_record({"game": "free-roll", "players": ["Ana"]})


def add_photo(folder, name, faces):
    (folder / name).write_bytes(encode_jpeg(photo_of(faces)))


def shown(camera):
    return "".join(sorted(die.face for die in camera.view.dice))


@pytest.fixture
def restart(table):
    """Stops the camera and starts a new one, which has only the data folder to go by."""
    cameras = []

    def again(source):
        for camera in cameras:
            camera.stop()
        cameras[:] = [Camera(table, str(source))]
        cameras[0].start()
        return cameras[0]

    yield again
    cameras[0].stop()


def test_a_folders_photos_are_scored_once_whatever_restarts(table, restart, inbox):
    table.start(FREE_ROLL)
    for number, face in enumerate("123"):
        add_photo(inbox, f"{number}.jpg", face)
        restart(inbox)
        until(lambda: (0, [face]) in rolls_of(table))  # noqa: B023
    assert rolls_of(table) == [(0, ["1"]), (0, ["2"]), (0, ["3"])]


def test_another_photo_under_a_used_name_is_another_throw(table, watch, inbox):
    table.start(FREE_ROLL)
    watch(inbox)
    add_photo(inbox, "latest.jpg", "1")
    until(lambda: rolls_of(table))
    add_photo(inbox, "latest.jpg", "66")
    assert until(lambda: rolls_of(table)[1:]) == [(0, ["6", "6"])]


def test_a_folders_photos_may_each_be_taken_from_another_angle(table, watch, inbox):
    for number, tilt in enumerate((0, 0, 35)):
        (inbox / f"{number}.jpg").write_bytes(encode_jpeg(photo_of("1245", number, tilt)))
    table.start(FREE_ROLL)
    camera = watch(inbox)
    until(lambda: camera.view.questions or len(rolls_of(table)) == 3)
    assert rolls_of(table) == [(0, list("1245"))] * 3


def test_a_video_is_scored_once_whatever_restarts(table, restart, inbox):
    bare, tumbling, lying = frames_of_a_throw("25")
    video = write_video(inbox / "a.avi", bare + tumbling + lying)
    table.start(FREE_ROLL)
    for _ in range(2):
        camera = restart(video)
        until(lambda: camera.health()["state"] == "ended")  # noqa: B023
    assert (rolls_of(table), camera.view.questions) == ([(0, ["2", "5"])], ())


def test_a_folder_that_is_empty_or_comes_back_waits_for_dice(watch, inbox):
    camera = watch(inbox)
    until(lambda: camera.health()["state"] == "waiting")
    shutil.rmtree(inbox)
    until(lambda: camera.health()["state"] == "offline")
    inbox.mkdir()
    assert until(lambda: camera.health()["state"] == "waiting")


def test_before_a_game_a_folder_shows_its_newest_photo_and_uses_none_up(table, watch, inbox):
    add_photo(inbox, "1.jpg", "1")
    os.utime(inbox / "1.jpg", (0, 0))
    camera = watch(inbox)
    until(lambda: shown(camera) == "1")
    add_photo(inbox, "2.jpg", "2")
    until(lambda: shown(camera) == "2")
    table.start(FREE_ROLL)
    assert until(lambda: rolls_of(table)[1:] and rolls_of(table)) == [(0, ["1"]), (0, ["2"])]


def test_a_photo_that_arrives_while_scoring_is_paused_is_scored_afterwards(table, watch, inbox):
    table.start(FREE_ROLL)
    camera = watch(inbox)
    camera.test_throws(testing=True)
    add_photo(inbox, "1.jpg", "4")
    until(lambda: shown(camera) == "4")
    assert rolls_of(table) == []
    camera.test_throws(testing=False)
    assert until(lambda: rolls_of(table)) == [(0, ["4"])]


def test_a_folder_goes_by_the_zones_that_were_drawn(table, watch, inbox):
    camera = watch(inbox)
    camera.set_up({"zones": [[[0.5, 0, 1, 1], [0, 0, 0.5, 1]]]})
    start(table)
    add_photo(inbox, "left half.jpg", "11111")
    assert until(lambda: rolls_of(table)) == [(1, ["sword"] * 5)]


def test_the_practice_table_waits_while_scoring_is_paused_and_throws_in_the_drawn_zones(
    table, watch
):
    camera = watch("practice")
    camera.set_up({"zones": [[[0.6, 0, 1, 1], [0, 0, 0.4, 1]]]})
    camera.test_throws(testing=True)
    start(table, roll(1, "xxxxx"))
    until(lambda: camera.view.practice and camera.frame and camera.frame.time > 2)
    assert (len(rolls_of(table)), camera.view.dice) == (1, ())
    camera.test_throws(testing=False)
    until(lambda: camera.view.questions or rolls_of(table)[1:])
    assert sum(die.box.left > 0.6 * 1280 for die in camera.view.dice) == 5


def test_after_a_restart_the_practice_dice_lie_as_rolled_and_only_one_is_thrown_again(
    table, restart, monkeypatch
):
    start(table, roll(0, "xxxxo"), roll(1, "$$$$$"))
    monkeypatch.setattr("random.Random.choice", lambda _, sides: "bag")
    camera = restart("practice")
    dice = until(lambda: next((t.dice for t in camera.view.practice if t.player == 0), None))
    camera.throw_practice_dice(0, [number for number, die in dice if die.face == "shield"])
    assert until(lambda: rolls_of(table)[2:]) == [(0, ["bag"] + ["sword"] * 4)]
