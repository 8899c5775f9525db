"""Real film: as it is, and as a worse camera would have given it."""

import json
import math
from functools import cache
from random import Random

import cv2
import pytest

from dicekeeper.vision.files import read_file
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.pictures import decode_picture, encode_jpeg
from dicekeeper.vision.reading import DiceReader, Viewpoint
from dicekeeper.vision.settling import RestDetector, settled_rolls
from dicekeeper.vision.sources.videos import video_frames

VIDEOS = {
    "videos": ["throw_1.mp4", "throw_2.mp4"],
    "rough-videos": [
        "cut-by-the-edge.mp4",
        "die-by-a-crease.mp4",
        "hand-held.avi",
        "knock.mp4",
        "lamp.mp4",
        "shake.mp4",
        "short-rests.mp4",
    ],
}
FOLDERS = {video: folder for folder, videos in VIDEOS.items() for video in videos}


def label_of(photos, video):
    lines = (photos / "test" / FOLDERS[video] / "labels.jsonl").read_text().splitlines()
    return next(label for label in map(json.loads, lines) if label["video"] == video)


@pytest.mark.parametrize("video", FOLDERS)
def test_each_throw_is_scored_once_or_asked_about_and_nothing_else_is_scored(photos, video):
    label = label_of(photos, video)
    readings = list(read_file(photos / "test" / FOLDERS[video] / video, DiceReader()))
    scored = [r for r in readings if not r.doubts and all(die.sure for die in r.dice)]
    if not label.get("may_ask"):
        assert (len(readings), len(scored)) == (len(label["rolls"]),) * 2
    for roll in label["rolls"]:
        at = roll["rests_at"]
        (reading,) = [r for r in readings if at is None or at - 0.2 < r.time < at + 0.7]
        if any(reading is each for each in scored):
            assert sorted(die.face for die in reading.dice) == roll["faces"]
            scored = [each for each in scored if each is not reading]
    assert scored == []


@cache
def halved(path):
    return [
        (encode_jpeg(frame.image, longest_side=1112, quality=92), frame.time)
        for frame in video_frames(path)
    ]


def rolls_in(photos, video, spoiled):
    jpegs = halved(photos / "test" / FOLDERS[video] / video)
    frames = (Frame(decode_picture(jpeg, video), time) for jpeg, time in spoiled.kept(jpegs))
    return list(
        settled_rolls(map(spoiled.seen, frames), RestDetector(DiceReader(), viewpoint=Viewpoint()))
    )


class Spoiled:
    """`pose` gives a turn in degrees, a zoom and a shift for each second, and `gain` the light."""

    def __init__(self, keeps=lambda number: number % 2, pose=None, gain=None):
        self._keeps, self._pose, self._gain = keeps, pose, gain

    def kept(self, frames):
        return (frame for number, frame in enumerate(frames) if self._keeps(number))

    def seen(self, frame):
        image = frame.image
        if self._pose:
            turn, zoom, *shift = self._pose(frame.time)
            matrix = cv2.getRotationMatrix2D([side / 2 for side in frame.size], turn, zoom)
            matrix[:, 2] += shift
            image = cv2.warpAffine(image, matrix, frame.size, borderMode=cv2.BORDER_REPLICATE)
        if self._gain:
            image = cv2.convertScaleAbs(image, alpha=self._gain(frame.time))
        return Frame(image, frame.time)


def knocked_at(second):
    return lambda time: (4, 1, -18, 30) if time > second else (0, 1, 0, 0)


def shaking(time):
    tremble = Random(time).gauss
    return tremble(0, 0.3), 1, tremble(0, 3), tremble(0, 3)


def drifting(time):
    return 3 * math.sin(time), 1 - 0.02 * time, 14 * math.sin(1.7 * time), 9 * time


FAULTS = {
    "dropped frames": Spoiled(keeps=lambda number: Random(number).random() > 0.3),
    "drifting exposure": Spoiled(gain=lambda time: 0.9 + 0.3 * math.sin(time)),
    "a lamp in mid-throw": Spoiled(gain=lambda time: 0.6 if time < 1.4 else 1.1),
    "a knock in mid-throw": Spoiled(pose=knocked_at(1.4)),
    "a knock at rest": Spoiled(pose=knocked_at(2.5)),
    "shake": Spoiled(pose=shaking),
    "drift": Spoiled(pose=drifting),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("video", ["throw_2.mp4", "die-by-a-crease.mp4"])
def test_a_fault_of_the_camera_changes_no_roll(photos, video, fault):
    (roll,), (true,) = rolls_in(photos, video, FAULTS[fault]), label_of(photos, video)["rolls"]
    assert (sorted(each.die.face for each in roll.new), roll.doubts) == (true["faces"], set())


@pytest.mark.parametrize(("every", "first"), [(n, at) for n in (15, 8) for at in range(0, n, 3)])
def test_a_slow_camera_gives_all_five_dice_or_a_question(photos, every, first):
    rolls = rolls_in(photos, "throw_1.mp4", Spoiled(keeps=lambda number: number % every == first))
    faces = [sorted(each.die.face for each in roll.new) for roll in rolls]
    scored = [each for each, roll in zip(faces, rolls, strict=True) if not roll.doubts]
    assert list("11234") in faces
    assert scored in ([], [list("11234")])
