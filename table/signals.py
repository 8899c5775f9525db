"""Wakes those who wait for a topic. Nothing queues, so a stalled reader costs nothing."""

import threading
from collections import Counter
from collections.abc import Sequence

GAME = "game"
SEATS = "seats"
FAILURES = "failures"
"""A background thread has failed."""
TEACHING = "teaching"
"""A dice set has changed, or another one is in use."""


class Signals:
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
