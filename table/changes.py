"""What the table tells its listeners."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine.events import Event
from table.game.snapshot import Snapshot
from table.game.steps import Source, Step

logger = logging.getLogger(__name__)


class Cause(StrEnum):
    START = "start"
    """A new game, or a resumed one."""
    MOVE = "move"
    UNDO = "undo"
    CORRECTION = "correction"


@dataclass(frozen=True)
class Change:
    cause: Cause
    snapshot: Snapshot
    events: tuple[Event, ...] = ()
    """What is news: after a correction that is the correction alone, not all that was replayed."""
    undone: tuple[Step, ...] = ()
    source: Source = Source.HAND


Listener: TypeAlias = Callable[[Change], None]


class Listeners:
    def __init__(self) -> None:
        self._all: list[Listener] = []

    def add(self, listener: Listener) -> Callable[[], None]:
        def remove() -> None:
            if listener in self._all:
                self._all.remove(listener)

        self._all.append(listener)
        return remove

    def tell(self, change: Change) -> None:
        for listener in tuple(self._all):
            try:
                listener(change)
            except Exception:
                # The move is saved by now, and a broken display must not make it look refused.
                logger.exception("A listener failed on a change of the game.")
