"""From the last die at rest in a real MJPEG stream, to the board arriving in a page's stream."""

import http.client
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import numpy as np

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.live.clips import Clip, DrawnScene, FramePlayer
from dicekeeper.bench.live.mjpeg import MjpegCamera
from dicekeeper.engine.record import read_record
from dicekeeper.table.camera import Camera
from dicekeeper.table.table import Table
from dicekeeper.web.app import create_app
from dicekeeper.web.server.http_server import Server

RATE = 30
CLIPS, SHOWINGS = 5, 4
DUEL = {"game": "dice-fights", "players": ["Ana", "Bo"]}
DASHBOARD = ("game", "log", "camera-status", "camera-marks", "camera-controls", "camera-notices")


def figures() -> Iterator[Figure]:
    clips = [Clip.of_a_throw(seed, RATE) for seed in range(CLIPS)]
    player = FramePlayer(DrawnScene(1280, 720, 50).film(0, 0.2, RATE), RATE)
    with ExitStack() as running:
        folder = running.enter_context(TemporaryDirectory())
        stream = running.enter_context(MjpegCamera(player.next_jpeg))
        table = running.enter_context(Table(Path(folder)))
        server = Server(create_app(table), "127.0.0.1", 0)
        running.callback(server.stop)
        running.callback(table.signals.close)
        camera = table.attach(Camera(table, stream.url))
        camera.start()
        boards: list[tuple[float, bytes]] = []
        Thread(target=_be_a_page, args=(server.port, boards), daemon=True).start()
        wait_until(lambda: bool(camera.view.size and boards))
        delays = [_delay(clip, player, table, boards) for clip in clips * SHOWINGS]
    taken = [1000 * delay for delay in delays if delay is not None]
    yield Figure("throws that reached the page", len(taken), "", at_least=len(delays))
    if taken:
        yield Figure("last die at rest to the page, median", float(np.median(taken)), "ms")
        slowest = float(np.percentile(taken, 95))
        yield Figure("last die at rest to the page, 95th percentile", slowest, "ms", at_most=200)


def wait_until(happened: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not happened():
        if time.monotonic() > deadline:
            raise TimeoutError("The benchmark's camera stalled.")
        time.sleep(0.05)


def _delay(
    clip: Clip, player: FramePlayer, table: Table, boards: list[tuple[float, bytes]]
) -> float | None:
    game = table.start(read_record(DUEL)).id.encode()
    player.play(clip.jpegs)
    wait_until(lambda: not player.playing)
    shown = (at for at, board in boards if game in board and rb"data-version=\"1\"" in board)
    arrived_at = next(shown, None)
    return arrived_at and arrived_at - player.began_at - clip.rests_at


def _be_a_page(port: int, boards: list[tuple[float, bytes]]) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    with suppress(OSError, http.client.HTTPException):
        connection.request("GET", "/live?" + "&".join(f"fragment={name}" for name in DASHBOARD))
        for line in connection.getresponse():
            if line.startswith(b"data:"):
                boards.append((time.monotonic(), line))
    connection.close()
