"""How the table tells others. Listeners get each change, and signals wake those who wait."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from dicekeeper.engine.events import Event
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Source, Step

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
    """The new events. For a correction, only the correction, and not what it replayed."""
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


GAME = "game"
SEATS = "seats"
FAILURES = "failures"
"""A background thread has failed."""
TEACHING = "teaching"
"""A dice set has changed, or another one is in use."""


class Signals:
    """Nothing is queued, so a reader that has stalled costs nothing."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._waiting: dict[threading.Event, Sequence[str]] = {}
        self.closed = False

    def send(self, topic: str) -> None:
        with self._lock:
            self._counts[topic] += 1
            for alarm, topics in self._waiting.items():
                if topic in topics:
                    alarm.set()

    def counts(self, topics: Sequence[str]) -> tuple[int, ...]:
        """How often each topic has been sent."""
        return tuple(self._counts[topic] for topic in topics)

    def wait(self, topics: Sequence[str], seen: tuple[int, ...], timeout: float) -> bool:
        """Sleeps until the counts differ from `seen`, or until closing. False if time ran out."""
        alarm = threading.Event()
        with self._lock:
            if self.closed or self.counts(topics) != seen:
                return True
            self._waiting[alarm] = topics
        try:
            return alarm.wait(timeout)
        finally:
            with self._lock:
                del self._waiting[alarm]

    def close(self) -> None:
        with self._lock:
            self.closed = True
            for alarm in self._waiting:
                alarm.set()
