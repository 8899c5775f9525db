"""One board's own thread: all of the waiting happens here, and none of it in a move."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from firmware_bridge.boards import Board, BoardState, Kind
from firmware_bridge.drivers.detect import driver_for
from firmware_bridge.drivers.driver import Driver
from firmware_bridge.finder import Finder
from firmware_bridge.layout import Layout
from firmware_bridge.line import Line, LineDown
from firmware_bridge.picture import Picture
from firmware_bridge.stage import Stage

_RETRY_SECONDS = 0.4
_IDLE_SECONDS = 0.04
_HURRIED_SECONDS = 0.002
_SLOW_AFTER_SECONDS = 1.0


@dataclass(frozen=True)
class BoardStatus:
    """`board` has the port that it is on now, and its kind once that has been detected."""

    id: int
    board: Board
    state: BoardState
    layout: Layout
    found_by_auto: bool


class Link:
    def __init__(
        self, start: BoardStatus, stage: Stage, finder: Finder, on_change: Callable[[], None]
    ) -> None:
        self.layout = start.layout
        self._start = start
        self._stage = stage
        self._finder = finder
        self._on_change = on_change
        self._trail = finder.follow(start.board)
        self._kind = start.board.kind
        self._state = start.state
        self._sent: Picture | None = None
        self._news = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"leds-{start.id}", daemon=True)
        self._thread.start()

    def status(self) -> BoardStatus:
        board = Board(port=self._trail.device, kind=self._kind, usb=self._trail.usb)
        return BoardStatus(
            self._start.id, board, self._state, self.layout, self._start.found_by_auto
        )

    def picture(self) -> Picture:
        """The last picture written to the port; or, if there is none, the one that would be."""
        return self._sent or self._stage.picture(self.layout, self._start.id)

    def wake(self) -> None:
        self._news.set()

    def close(self) -> None:
        self._closing.set()
        self._news.set()
        self._thread.join(timeout=3)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._connect()
            except LineDown as down:
                self._sent = None
                self._report(down.state, self._kind)
                self._closing.wait(_RETRY_SECONDS)
        self._finder.forget(self._trail)

    def _connect(self) -> None:
        device = self._finder.claim(self._trail)
        if device is None:
            raise LineDown(BoardState.ABSENT)
        try:
            line = Line(device)
            ended_well = False
            try:
                ended_well = self._converse(line)
            finally:
                # At once: while we hold the old name, a replugged board is given a new one.
                line.close(discard=not ended_well)
        finally:
            self._finder.release(self._trail)

    def _converse(self, line: Line) -> bool:
        """Runs until the link is closed, and says whether the line was still flowing then."""
        flowed_at = time.monotonic()
        driver = driver_for(self._start.board.kind, flowed_at)
        while not self._closing.is_set():
            self._news.clear()
            now = time.monotonic()
            driver.hear(line.read(), now)
            driver = driver.successor(now)
            # Frames queued behind a slow board would only be out of date when they arrived.
            if not line.is_backed_up():
                flowed_at = now
                self._send(line, driver, now)
            stuck = now - flowed_at > _SLOW_AFTER_SECONDS
            self._report(BoardState.SLOW if stuck else driver.state(now), driver.kind)
            self._news.wait(_HURRIED_SECONDS if driver.is_nearly_free(now) else _IDLE_SECONDS)
        return self._take_leave(line, driver)

    def _send(self, line: Line, driver: Driver, now: float) -> None:
        if driver.is_waiting(now):
            return
        if data := driver.speak(self._stage.picture(self.layout, self._start.id), now):
            line.write(data)
            self._sent = driver.sent

    def _take_leave(self, line: Line, driver: Driver) -> bool:
        if self._state is BoardState.SLOW:
            return False
        if farewell := driver.farewell():
            while driver.is_waiting(time.monotonic()):
                time.sleep(_HURRIED_SECONDS)
            line.write(farewell)
        return True

    def _report(self, state: BoardState, kind: Kind) -> None:
        if (state, kind) != (self._state, self._kind):
            self._state, self._kind = state, kind
            self._on_change()
