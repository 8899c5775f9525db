"""Delivers to one address, in order, on a thread of its own: a slow one holds up nobody else."""

import json
import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence

from engine.text import Text
from table.webhooks.notices import Notice
from table.webhooks.posting import post
from table.webhooks.settings import Hook

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = (1.0, 4.0)
BACKLOG = 50
"""Beyond this the oldest are dropped: a lamp should not flash for last round's damage."""


class Courier:
    def __init__(self, hook: Hook, waits: Sequence[float], on_news: Callable[[], None]) -> None:
        self.hook = hook
        self.delivered = 0
        self.failed = 0
        self.dropped = 0
        self.trouble: Text | None = None
        """Why the latest attempt failed, if it did."""
        self._waits, self._on_news = waits, on_news
        self._backlog: deque[Notice] = deque(maxlen=BACKLOG)
        self._woken, self._stopping = threading.Event(), threading.Event()
        threading.Thread(target=self._run, name=f"webhook-{hook.id}", daemon=True).start()

    def send(self, notice: Notice) -> None:
        self.dropped += len(self._backlog) == BACKLOG
        self._backlog.append(notice)
        self._woken.set()

    def stop(self) -> None:
        """Does not wait for a delivery that is under way."""
        self._stopping.set()
        self._woken.set()

    def _run(self) -> None:
        while not self._stopping.is_set():
            if self._backlog:
                self._deliver(self._backlog.popleft())
            else:
                self._woken.wait()
                self._woken.clear()

    def _deliver(self, notice: Notice) -> None:
        body = json.dumps(notice.as_json()).encode()
        failure = post(self.hook.url, body)
        for wait in self._waits:
            if failure is None or not failure.worth_retrying or self._stopping.wait(wait):
                break
            failure = post(self.hook.url, body)
        if failure and failure.why != self.trouble:
            logger.warning("Webhook %s failed. %s", self.hook.id, failure.why)
        self.trouble = failure.why if failure else None
        self.delivered += failure is None
        self.failed += failure is not None
        self._on_news()
