"""All of the boards at one table."""

import itertools
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from firmware_bridge.boards import MOST_BOARDS, Board, BoardState, Kind
from firmware_bridge.finder import Finder
from firmware_bridge.layout import Layout
from firmware_bridge.link import BoardStatus, Link
from firmware_bridge.painting.patterns import Pattern
from firmware_bridge.picture import Picture
from firmware_bridge.ports import SerialPort, serial_ports
from firmware_bridge.scene import Scene
from firmware_bridge.stage import Stage

_SCAN_SECONDS = 0.5


class NoSuchBoard(LookupError):
    pass


class PortTaken(ValueError):
    pass


class TooManyBoards(ValueError):
    pass


class Bridge:
    """`layout_for` is asked once for each board that joins, with the id that it is given.

    `on_change` is called, from any thread, when a board comes, goes or changes state.
    """

    def __init__(
        self,
        layout_for: Callable[[int, Board], Layout] = lambda _id, _board: Layout(),
        on_change: Callable[[], None] = lambda: None,
        list_ports: Callable[[], Sequence[SerialPort]] = serial_ports,
    ) -> None:
        self._layout_for = layout_for
        self._on_change = on_change
        self._stage = Stage()
        self._finder = Finder(list_ports)
        self._ids = itertools.count(1)
        self._lock = threading.RLock()
        # Replaced and never changed, so that `show` can read it without waiting for the lock.
        self._links: dict[int, Link] = {}
        self._stop_scanning: threading.Event | None = None

    def show(self, scene: Scene, hurt: Iterable[int] = ()) -> None:
        """Returns at once, whatever state the boards are in."""
        self._stage.show(scene, hurt)
        for link in self._links.values():
            link.wake()

    def statuses(self) -> list[BoardStatus]:
        return [link.status() for link in self._links.values()]

    def status(self, board_id: int) -> BoardStatus:
        return self._link(board_id).status()

    def picture(self, board_id: int) -> Picture:
        return self._link(board_id).picture()

    def preview(self, layout: Layout) -> Picture:
        """What a board with this layout would be sent."""
        return self._stage.picture(layout)

    def play(self, pattern: Pattern, board_id: int | None) -> None:
        """With no board, the pattern plays in the preview."""
        link = None if board_id is None else self._link(board_id)
        self._stage.play(pattern, board_id)
        if link:
            link.wake()

    def set_layout(self, board_id: int, layout: Layout) -> None:
        link = self._link(board_id)
        link.layout = layout
        link.wake()

    def add(self, board: Board, *, found_by_auto: bool = False) -> int:
        """A board that is asked for takes over its port from one that auto found there."""
        with self._lock:
            rivals = [status for status in self.statuses() if board.clashes_with(status.board)]
            if any(found_by_auto or not rival.found_by_auto for rival in rivals):
                raise PortTaken(board.port)
            self._remove_all(rivals)
            if len(self._links) >= MOST_BOARDS:
                raise TooManyBoards(MOST_BOARDS)
            board_id = next(self._ids)
            layout = self._layout_for(board_id, board)
            start = BoardStatus(board_id, board, BoardState.STARTING, layout, found_by_auto)
            link = Link(start, self._stage, self._finder, self._on_change)
            self._links = {**self._links, board_id: link}
        self._on_change()
        return board_id

    def remove(self, board_id: int) -> None:
        with self._lock:
            link = self._link(board_id)
            self._links = {key: kept for key, kept in self._links.items() if kept is not link}
        link.close()
        self._on_change()

    @property
    def auto(self) -> bool:
        return self._stop_scanning is not None

    def set_auto(self, auto: bool) -> None:
        """Turning it off lets go of the boards that it found."""
        with self._lock:
            if auto and self._stop_scanning is None:
                stop = self._stop_scanning = threading.Event()
                threading.Thread(
                    target=self._scan, args=(stop,), name="leds-auto", daemon=True
                ).start()
            elif not auto and self._stop_scanning is not None:
                self._stop_scanning.set()
                self._stop_scanning = None
                self._remove_all(status for status in self.statuses() if status.found_by_auto)

    def close(self) -> None:
        with self._lock:
            self.set_auto(False)
            self._remove_all(self.statuses())

    def _link(self, board_id: int) -> Link:
        if link := self._links.get(board_id):
            return link
        raise NoSuchBoard(board_id)

    def _remove_all(self, statuses: Iterable[BoardStatus]) -> None:
        for status in statuses:
            self.remove(status.id)

    def _scan(self, stop: threading.Event) -> None:
        while True:
            newcomers = self._finder.newcomers()
            with self._lock:
                if stop.is_set():
                    return
                self._remove_all(filter(_was_a_passer_by, self.statuses()))
                for port in newcomers:
                    with suppress(PortTaken, TooManyBoards):
                        self.add(Board(port=port.device, usb=port.usb), found_by_auto=True)
            stop.wait(_SCAN_SECONDS)


def _was_a_passer_by(status: BoardStatus) -> bool:
    """A gadget that never answered as an LED board is not missed when it is unplugged."""
    unidentified = status.board.kind is Kind.DETECT
    return status.found_by_auto and unidentified and status.state is BoardState.ABSENT
