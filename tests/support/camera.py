"""Waiting on the camera's threads, and pictures for it."""

import time

import pytest

from dicekeeper.bench.live.clips import Studio
from table.camera import Camera


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def photo_of(faces, seed=0):
    studio = Studio(640, 360, 40, seed)
    for piece in studio.dice(faces):
        studio.table.lay(piece, studio.halves[0], 0)
    return studio.picture(0)


def reel_of_a_throw(faces, half=0, seed=0):
    """JPEGs at 15 a second: the bare table, the throw, and the dice at rest."""
    studio = Studio(640, 360, 36, seed)
    bare, zone = studio.film(0, 0.45, 15), studio.halves[half]
    landed = studio.table.throw(studio.table.reach(zone, half, 0.5), studio.dice(faces), zone)
    return bare, studio.film(0.5, landed, 15), studio.film(landed, landed + 0.45, 15)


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
    def start(source):
        camera = table.attach(Camera(table, str(source)))
        camera.start()
        return camera

    return start
