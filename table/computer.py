"""Plays the seats that a game gives to the computer, by the same path as everyone else."""

import logging
import threading
from collections.abc import Mapping

from engine.refusals import Refusal
from table.changes import Cause, Change
from table.refusals import Stale
from table.snapshot import Snapshot
from table.steps import Source
from table.table import Table

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.8
"""People want to see each roll before the next thing happens."""
PAUSE_AFTER_UNDO_SECONDS = 5.0
"""Whoever takes back the computer's move is usually after their own, further back."""


class Computer:
    name = "computer"

    def __init__(
        self,
        table: Table,
        pause: float = PAUSE_SECONDS,
        pause_after_undo: float = PAUSE_AFTER_UNDO_SECONDS,
    ) -> None:
        self._table = table
        self._pause, self._pause_after_undo = pause, pause_after_undo
        self._woken = threading.Event()
        self._stopping = False
        self._held_back = False
        self._thread = threading.Thread(target=self._run, name="computer", daemon=True)
        self._stop_listening = table.listen(self._hear)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop_listening()
        self._stopping = True
        self._woken.set()
        if self._thread.is_alive():
            self._thread.join()

    def health(self) -> Mapping[str, object]:
        return {"state": "to-move" if _asked(self._table.current) else "idle"}

    def _hear(self, change: Change) -> None:
        self._held_back = change.cause is Cause.UNDO
        self._woken.set()

    def _run(self) -> None:
        while True:
            self._woken.clear()
            if self._stopping:
                return
            snapshot = self._table.current
            pause = self._pause_after_undo if self._held_back else self._pause
            if not self._woken.wait(pause if _asked(snapshot) else None) and snapshot:
                self._move(snapshot)

    def _move(self, snapshot: Snapshot) -> None:
        game, seat = snapshot.game, _asked(snapshot)[0]
        move = game.computer_move(game.seen_by(snapshot.state, seat), seat, self._table.chance)
        try:
            self._table.play(snapshot.id, move, version=snapshot.version, source=Source.COMPUTER)
        except Stale:
            return
        except Refusal as refusal:
            logger.warning("The computer could not move, and will try again. %s", refusal.text)
            self._held_back = True


def _asked(snapshot: Snapshot | None) -> list[int]:
    return sorted(snapshot.game.computers & snapshot.waiting.keys()) if snapshot else []
