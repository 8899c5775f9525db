"""How soon the LEDs are right: after a move, and after a board is plugged in again."""

import os
import select
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from dicekeeper.bench.figure import Figure
from dicekeeper.engine.moves import Override
from dicekeeper.engine.record import Record
from dicekeeper.firmware_bridge import BoardKind
from dicekeeper.firmware_bridge.drivers.driver import seconds_on_wire
from dicekeeper.firmware_bridge.drivers.firmware import frame
from dicekeeper.table.leds import Leds
from dicekeeper.table.table import Table

MOVES = 100
REPLUGS = 3
GREETING = frame(b"\x01G\0\x01\x90\x08")
GREET_EVERY_SECONDS = 0.5
DRAWING_SECONDS = 0.003


def measure() -> Iterator[Figure]:
    if sys.platform == "win32":
        print("The LED benchmark needs pseudo-terminals, which Windows lacks.", file=sys.stderr)
        return
    for kind in (BoardKind.FIRMWARE, BoardKind.WLED, BoardKind.ADALIGHT):
        with _duel_with_board(kind) as (table, port):
            delays = [1000 * delay for delay in _move_delays(table, port, kind)]
            recovery = max(_recovery(table, port, kind) for _ in range(REPLUGS))
        yield Figure(f"Move to {kind} port, median", statistics.median(delays), "ms", at_most=50)
        yield Figure(f"Move to {kind} port, slowest of {MOVES}", max(delays), "ms", at_most=50)
        yield Figure(f"Replugged {kind} board right again", recovery, "s", at_most=3)


class StandIn:
    """The far end of a pseudo-terminal. As the sketch, it answers no sooner than a wire allows."""

    def __init__(self, port: Path, kind: BoardKind) -> None:
        import tty

        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self._port = port
        self._answers = kind is BoardKind.FIRMWARE
        self._arrivals: list[tuple[float, bytes]] = []
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()
        port.symlink_to(os.ttyname(self._host_end))

    def seconds_until(self, pixels: bytes, since: float) -> float:
        while time.perf_counter() < since + 10:
            for arrived, data in self._arrivals[-8:]:
                if arrived > since and pixels in data:
                    return arrived - since
            time.sleep(0.002)
        return float("inf")

    def close(self) -> None:
        self._unplugged.set()
        self._thread.join()
        self._port.unlink()
        os.close(self._board_end)
        os.close(self._host_end)

    def _listen(self) -> None:
        while not self._unplugged.is_set():
            if select.select([self._board_end], [], [], GREET_EVERY_SECONDS)[0]:
                self._take(os.read(self._board_end, 4096))
            elif self._answers and not self._arrivals:
                os.write(self._board_end, GREETING)

    def _take(self, data: bytes) -> None:
        self._arrivals.append((time.perf_counter(), data))
        if self._answers:
            time.sleep(seconds_on_wire(data) + DRAWING_SECONDS)
            sequence = {b"\xdb\xdc": b"\xc0", b"\xdb\xdd": b"\xdb"}.get(data[3:5], data[3:4])
            os.write(self._board_end, frame(b"\x01K" + sequence))


@contextmanager
def _duel_with_board(kind: BoardKind) -> Iterator[tuple[Table, Path]]:
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        port = Path(folder, "port")
        table.start(Record(game="dice-fights", players=("Ana", "Bo")))
        table.attach(Leds(table, [f"{kind}:{port}"], list_ports=list)).start()
        yield table, port


def _move_delays(table: Table, port: Path, kind: BoardKind) -> Iterator[float]:
    chance = Random(5)
    with closing(StandIn(port, kind)) as board:
        board.seconds_until(_light(table, 9), time.perf_counter())
        for move in range(MOVES):
            # Some moves come while the frame before is still on the wire, which is the worst case.
            time.sleep(chance.uniform(0, 0.06))
            started = time.perf_counter()
            yield board.seconds_until(_light(table, 1 + move % 8), started)


def _recovery(table: Table, port: Path, kind: BoardKind) -> float:
    time.sleep(0.1)
    pixels = _light(table, 5)
    plugged_in = time.perf_counter()
    with closing(StandIn(port, kind)) as board:
        return board.seconds_until(pixels, plugged_in)


def _light(table: Table, leds: int) -> bytes:
    """Sets Ana's life so that this many of her ten LEDs are lit, and returns their bytes."""
    assert table.current
    table.play(table.current.id, Override(player=0, total="life", value=2 * leds))
    return b"\x3f\0\0" * leds + b"\x03\0\0" * (10 - leds)
