"""Real threads, real models, a real game."""

import itertools

import cv2
import pytest

from dicekeeper.bench.live.clips import DrawnScene, FramePlayer
from dicekeeper.bench.live.mjpeg import MjpegCamera
from dicekeeper.engine.record import read_record
from dicekeeper.engine.rolls import Rolled
from dicekeeper.table.game.steps import Source
from dicekeeper.vision.dice import Box
from dicekeeper.vision.pictures import decode_picture, encode_jpeg
from dicekeeper.vision.sources import Trouble
from dicekeeper.vision.sources.videos import video_frames
from dicekeeper.vision.teaching import DiceSet, Example
from tests.support.camera import frames_of_a_throw, photo_of, rolls_of, until
from tests.support.fights import kept, start

DUEL = read_record({"game": "dice-fights", "players": ["Ana", "Bo"]})
SWORDS = ["sword"] * 5


@pytest.mark.parametrize(("video", "pips"), [("throw_1.mp4", "11234"), ("throw_2.mp4", "12233")])
def test_a_real_video_waits_for_a_game_and_puts_its_one_roll_in(table, watch, photos, video, pips):
    camera = watch(photos / "test" / "videos" / video)
    until(lambda: camera.view.size)
    table.start(DUEL)
    until(lambda: camera.health()["state"] == "ended")
    assert rolls_of(table) == [(0, ["shield"] * 2 + ["sword"] * 3)]
    assert sorted(table.current.step.evidence.faces) == list(pips)
    assert (camera.view.questions, camera.view.unasked) == ((), ())


def test_a_video_that_ends_while_a_hand_still_moves_gives_its_roll(table, watch, inbox):
    scene = DrawnScene(480, 288, 30)
    left, right = scene.halves
    landed = scene.table.throw(scene.table.reach(left, 0, 0.2), scene.dice("25"), left)
    waving = scene.table.reach(right, 1, 0.1)
    for swing in range(12):
        waving.go((380, 60 + 150 * (swing % 2)), 0.25)
    video = cv2.VideoWriter(str(inbox / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (480, 288))
    for number in range(round(15 * (landed + 0.5))):
        video.write(scene.picture(number / 15))
    video.release()
    watch(inbox / "a.avi")
    table.start(read_record({"game": "free-roll", "players": ["Ana"]}))
    assert until(lambda: rolls_of(table)) == [(0, ["2", "5"])]


def test_a_folder_gives_a_roll_for_each_photo_and_is_watched_for_more(table, watch, inbox):
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("11212")))
    (inbox / "2.jpg").write_bytes(b"no photo")
    watch(inbox)
    table.start(DUEL)
    until(lambda: rolls_of(table))
    (inbox / "3.jpg").write_bytes(encode_jpeg(photo_of("55555")))
    until(lambda: len(rolls_of(table)) == 2)
    assert rolls_of(table) == [(0, SWORDS), (1, ["bag"] * 5)]


def test_an_answer_becomes_an_example_of_the_set_in_use(table, watch, inbox):
    table.dice_sets.store.add(
        DiceSet("ours", (Example.cut("star", photo_of([]), Box(0, 0, 50, 50)),))
    )
    table.dice_sets.use("ours")
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("2")))
    camera = watch(inbox)
    options = {"pip_dice": False}
    table.start(read_record({**DUEL.as_json(), "options": options, "rules": {"dice": 1}}))
    (question,) = until(lambda: camera.view.questions)
    camera.tell(question.number, question.proposal.slots[0].number, "bag")
    assert rolls_of(table) == [(0, ["bag"])]
    assert table.dice_sets.store.open("ours").faces == ("star", "bag")


def test_a_correction_of_a_cameras_roll_teaches_until_it_is_undone(table, watch, inbox):
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("2")))
    watch(inbox)
    game = table.start(read_record({"game": "free-roll", "players": ["Ana"]})).id
    until(lambda: rolls_of(table))
    table.correct(game, table.current.step.number, [Rolled("5")])
    assert table.dice_sets.taught_faces() == ("5",)
    table.undo(game)
    assert table.dice_sets.taught_faces() == ()


def test_a_stream_that_is_cut_and_frozen_shows_it_and_comes_back_by_itself(table, watch):
    bare, tumbling, lying = frames_of_a_throw("55555", half=1)
    player = FramePlayer(bare, 15)

    def throw():
        player.idle = bare
        until(lambda: camera.health()["state"] == "waiting" and not camera.view.dice)
        player.play(bare + tumbling)
        player.idle = lying

    with MjpegCamera(player.next_jpeg) as stream:
        camera = watch(stream.url.replace("//", "//me:secret@"))
        table.start(DUEL)
        until(lambda: camera.view.size == (640, 360))

        player.idle = []
        until(lambda: camera.health()["state"] == "offline")
        assert "secret" not in str(camera.health())
        table.roll(table.current.id, 0, [Rolled("sword")] * 5)
        throw()
        until(lambda: len(rolls_of(table)) == 2)
        assert table.current.step.source is Source.CAMERA

        player.idle = tumbling[len(tumbling) // 2 :][:1]
        until(lambda: camera.view.trouble is Trouble.FROZEN)
        player.idle = frames_of_a_throw("11111", half=1, seed=1)[2]
        until(lambda: [die.face for die in camera.view.dice] == ["1"] * 5 and camera.view.questions)
        assert rolls_of(table) == [(0, SWORDS), (1, ["bag"] * 5)]
        camera.accept(camera.view.questions[0].number, 1)
        assert rolls_of(table)[2:] == [(1, SWORDS)]


def test_a_held_throw_outlasts_a_change_of_the_set_up(table, watch, inbox):
    start(table, *kept("$$$$$", "$$$$$"))
    (inbox / "1.jpg").write_bytes(encode_jpeg(photo_of("11111")))
    camera = watch(inbox)
    until(lambda: camera.view.held == (0,))
    camera.set_up({"trackers": False})
    (inbox / "2.jpg").write_bytes(encode_jpeg(photo_of("55555")))
    assert until(lambda: rolls_of(table)[2:])[0] == (0, SWORDS)


def test_a_damaged_dice_set_is_named_on_the_page(table, watch, inbox):
    table.dice_sets.store.add(
        DiceSet("ours", (Example.cut("star", photo_of([]), Box(0, 0, 50, 50)),))
    )
    table.dice_sets.use("ours")
    (file,) = (table.folder / "sets").glob("*.zip")
    file.write_bytes(b"no archive")
    camera = watch(inbox)
    assert file.name in str(until(lambda: camera.view.fault))


@pytest.mark.parametrize("every", [15, 8])
def test_a_slow_stream_gives_all_five_dice_of_a_real_throw_or_a_question(
    table, watch, photos, every
):
    frames = itertools.islice(video_frames(photos / "test/videos/throw_1.mp4"), 0, None, every)
    jpegs = [encode_jpeg(frame.image, longest_side=1112) for frame in frames]
    bare = [encode_jpeg(decode_picture(jpegs[0], "it"), quality=q) for q in (80, 90)]
    player = FramePlayer(bare, 30 / every)
    with MjpegCamera(player.next_jpeg) as stream:
        table.start(read_record({"game": "free-roll", "players": ["Ana"]}))
        camera = watch(stream.url)
        until(lambda: camera.view.recording)
        player.play(jpegs)
        until(lambda: not player.playing and (rolls_of(table) or camera.view.questions))
    assert rolls_of(table) in ([], [(0, list("11234"))])
