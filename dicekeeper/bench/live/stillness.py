"""Watching ten dice that lie still, against reading every frame. Nothing is decoded."""

import itertools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.live.clips import PIPS, DrawnScene
from dicekeeper.bench.live.delay import DUEL, RATE, wait_until
from dicekeeper.engine.record import read_record
from dicekeeper.table.camera.settings import CameraSettings
from dicekeeper.table.camera.watcher import Watcher
from dicekeeper.table.table import Table
from dicekeeper.vision.dice import Image
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.sources.source import Frames, Kind, Source

SECONDS, READINGS = 5, 28


class _StillWebcam(Source):
    kind, name = Kind.WEBCAM, "still"

    def __init__(self, images: Sequence[Image]) -> None:
        self._images = images
        self.shown = 0

    def frames(self, stop: Event) -> Frames:
        for image in itertools.cycle(self._images):
            time.sleep(1 / RATE)
            self.shown += 1
            yield Frame(image, time.monotonic())


def figures() -> Iterator[Figure]:
    scene = DrawnScene(1280, 720, 50)
    for half in scene.halves:
        for piece in scene.dice(PIPS[:5]):
            scene.table.lay(piece, half, 0)
    images = [scene.picture(0) for _ in range(7)]
    with TemporaryDirectory() as folder, Table(Path(folder)) as table:
        table.start(read_record(DUEL))
        watching = _watching(table, _StillWebcam(images))
        began = time.process_time()
        for image in itertools.islice(itertools.cycle(images), READINGS):
            table.dice_sets.reader().read(image)
        reading = (time.process_time() - began) / READINGS
    yield Figure("CPU for a frame of a still table", 1000 * watching, "ms")
    yield Figure("as a share of reading the frame", 100 * watching / reading, "%", at_most=3)


def _watching(table: Table, webcam: _StillWebcam) -> float:
    watcher = Watcher(table, webcam, CameraSettings())
    watcher.start()
    try:
        wait_until(lambda: bool(watcher.view.dice))
        time.sleep(1)
        began, shown = time.process_time(), webcam.shown
        time.sleep(SECONDS)
        return (time.process_time() - began) / (webcam.shown - shown)
    finally:
        watcher.stop()
