"""Plays the seats that a game gives to the computer, by the same path as everyone else."""

import logging
from collections.abc import Mapping

from dicekeeper.engine.refusals import Refusal
from dicekeeper.system.threads import Worker
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Source
from dicekeeper.table.notifications import Cause, Change
from dicekeeper.table.refusals import Stale
from dicekeeper.table.table import Table

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.8
"""People want to see each roll before the next thing happens."""
PAUSE_AFTER_UNDO_SECONDS = 5.0
"""Whoever undoes the computer's move usually wants to undo their own before it too."""


class ComputerOpponent:
    name = "computer"

    def __init__(
        self,
        table: Table,
        pause: float = PAUSE_SECONDS,
        pause_after_undo: float = PAUSE_AFTER_UNDO_SECONDS,
    ) -> None:
        self._table = table
        self._pause, self._pause_after_undo = pause, pause_after_undo
        self._after_undo = self._failing = False
        self._worker = Worker(self.name, self._run)
        self._stop_listening = table.listen(self._on_change)

    def start(self) -> None:
        self._worker.start()

    def stop(self) -> None:
        self._stop_listening()
        self._worker.stop()

    def health(self) -> Mapping[str, object]:
        if self._failing:
            return {"state": "failing"}
        return {"state": "to-move" if _asked(self._table.current) else "idle"}

    def _on_change(self, change: Change) -> None:
        self._after_undo, self._failing = change.cause is Cause.UNDO, False
        self._worker.wake()

    def _run(self) -> None:
        while not self._worker.stopping.is_set():
            snapshot = self._table.current
            pause = self._pause_after_undo if self._after_undo or self._failing else self._pause
            if not self._worker.sleep(pause if _asked(snapshot) else None) and snapshot:
                try:
                    self._move(snapshot)
                except Exception:
                    self._failing = True
                    raise

    def _move(self, snapshot: Snapshot) -> None:
        game, seat = snapshot.game, _asked(snapshot)[0]
        move = game.computer_move(game.seen_by(snapshot.state, seat), seat, self._table.chance)
        try:
            self._table.play(snapshot.id, move, version=snapshot.version, source=Source.COMPUTER)
        except Stale:
            return
        except Refusal as refusal:
            logger.warning("The computer could not move, and will try again. %s", refusal.text)
            self._failing = True


def _asked(snapshot: Snapshot | None) -> list[int]:
    return sorted(snapshot.game.computers & snapshot.waiting.keys()) if snapshot else []
