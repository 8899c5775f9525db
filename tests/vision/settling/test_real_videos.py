"""The two real throws as a cheaper camera would give them, at half their size."""

import math
from functools import cache
from random import Random

import cv2
import pytest

from vision.frames import Frame
from vision.pictures import decode_picture, encode_jpeg
from vision.reading import DiceReader
from vision.settling import Settler, settled_rolls
from vision.sources.videos import video_frames

ROLLS = {"throw_1.mp4": (2.27, list("11234")), "throw_2.mp4": (1.93, list("12233"))}


@cache
def halved(path):
    return [
        (encode_jpeg(frame.image, longest_side=1112, quality=92), frame.time)
        for frame in video_frames(path)
    ]


def with_dropped_frames(frames):
    chance = Random(0)
    return (frame for frame in frames if chance.random() > 0.3)


def at_15_a_second(frames):
    return (frame for number, frame in enumerate(frames) if number % 2)


def with_drifting_exposure(frames):
    for frame in frames:
        gain = 0.9 + 0.3 * math.sin(frame.time)
        yield Frame(cv2.convertScaleAbs(frame.image, alpha=gain), frame.time)


@pytest.mark.parametrize("spoiled", [with_dropped_frames, at_15_a_second, with_drifting_exposure])
@pytest.mark.parametrize("video", ROLLS)
def test_a_real_throw_gives_exactly_its_one_roll(photos, video, spoiled):
    jpegs = halved(photos / "test" / "videos" / video)
    frames = (Frame(decode_picture(jpeg, video), time) for jpeg, time in jpegs)
    (roll,) = settled_rolls(spoiled(frames), Settler(DiceReader()))
    rests_at, faces = ROLLS[video]
    assert sorted(each.die.face for each in roll.dice) == faces
    assert rests_at - 0.1 < roll.frame.time < rests_at + 0.7
