"""Keeps the saved settings in step with the boards that are running."""

import threading
from collections.abc import Sequence

from engine.text import Text
from firmware_bridge import Board, Layout, SerialPort
from table.leds.settings import LedSettings, SavedBoard
from table.settings import Settings


class Memory:
    """A change that cannot be saved raises, and leaves everything as it was."""

    def __init__(self, store: Settings) -> None:
        self.settings = store.load(LedSettings)
        self._store = store
        self._lock = threading.RLock()
        # By board id, since neither a board's name nor its socket lasts.
        self._entries: dict[int, SavedBoard] = {}

    def recall(self, board_id: int, board: Board, ports: Sequence[SerialPort]) -> Layout:
        with self._lock:
            unsaved = SavedBoard(**board.model_dump(), connect=False)
            self._entries[board_id] = self.settings.entry_for(board, ports) or unsaved
            return self._entries[board_id].layout

    def change(self, **changes: object) -> None:
        with self._lock:
            changed = LedSettings.parse({**dict(self.settings), **changes}, Text("The LEDs"))
            if changed != self.settings:
                self._store.save(changed)
                self.settings = changed

    def change_board(self, board_id: int, **changes: object) -> None:
        with self._lock:
            old = self._entries[board_id]
            new = SavedBoard.parse({**dict(old), **changes}, Text("The board"))
            boards = [new if saved == old else saved for saved in self.settings.boards]
            self.change(boards=boards if old in self.settings.boards else [*boards, new])
            self._entries[board_id] = new

    def follow(self, board_id: int, board: Board) -> None:
        """A saved board that has moved to another socket is looked for there next time."""
        with self._lock:
            entry = self._entries[board_id]
            if board.usb and entry in self.settings.boards and entry.board.usb != board.usb:
                self.change_board(board_id, port=board.port, usb=board.usb.model_dump())

    def disconnect(self, board_id: int) -> None:
        """Its layout is kept, in case it comes back."""
        with self._lock:
            if self._entries[board_id].connect:
                self.change_board(board_id, connect=False)
