"""Waiting on the camera's threads, and pictures for it."""

import time

import cv2
import pytest

from dicekeeper.bench.live.clips import DrawnScene
from dicekeeper.table.camera import Camera
from dicekeeper.vision.pictures import decode_picture


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def photo_of(faces, seed=0, tilt=0):
    """The drawn camera leans a dozen degrees more than `tilt`."""
    scene = DrawnScene(640, 360, 40, seed)
    scene.table.tilt = tilt
    for piece in scene.dice(faces):
        scene.table.lay(piece, scene.halves[0], 0)
    return scene.picture(0)


def frames_of_a_throw(faces, half=0, seed=0):
    """JPEGs at 15 a second: the bare table, the throw, and the dice at rest."""
    scene = DrawnScene(640, 360, 36, seed)
    bare, zone = scene.film(0, 0.45, 15), scene.halves[half]
    landed = scene.table.throw(scene.table.reach(zone, half, 0.5), scene.dice(faces), zone)
    return bare, scene.film(0.5, landed, 15), scene.film(landed, landed + 0.45, 15)


def write_video(path, jpegs):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 360))
    for jpeg in jpegs:
        video.write(decode_picture(jpeg, "A frame"))
    video.release()
    return path


def rolls_of(table):
    """Each as its player and its sorted faces."""
    steps = reversed(table.log(table.current.id))
    return [(*s.players, sorted(die.face for die in s.dice)) for s in steps if s.dice]


@pytest.fixture
def inbox(tmp_path_factory):
    """A folder to serve as the camera."""
    return tmp_path_factory.mktemp("inbox")


@pytest.fixture
def watch(table):
    def start(source, tilt=None):
        camera = table.attach(Camera(table, str(source), tilt))
        camera.start()
        return camera

    return start
