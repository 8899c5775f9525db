"""Posts notices to one address, in order. It has its own thread, so it delays nobody else."""

import json
import logging
import ssl
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, unquote, urlsplit

from dicekeeper.engine.text import Text
from dicekeeper.system.threads import JobQueue
from dicekeeper.table.webhooks.notices import Notice
from dicekeeper.table.webhooks.settings import Hook

TIMEOUT_SECONDS = 5.0
_TEMPORARY_ERRORS = (408, 429, *range(500, 600))
_AS_TYPED = "%/:=&?~+!$,;'@()*[]"


@dataclass(frozen=True)
class Failure:
    why: Text
    """Our own message, since a library's may hold the address."""
    worth_retrying: bool


def post(url: str, body: bytes) -> Failure | None:
    """To the very address that was given: through no proxy, and following no redirect."""
    try:
        status = _status_of_posting(url, body)
    except ssl.SSLCertVerificationError:
        return Failure(Text("Its certificate is not trusted."), worth_retrying=False)
    except TimeoutError:
        return Failure(Text("It did not answer in time."), worth_retrying=True)
    except (OSError, HTTPException):
        return Failure(Text("It could not be reached."), worth_retrying=True)
    if 200 <= status < 300:
        return None
    return Failure(Text("It answered {status}.", status=status), status in _TEMPORARY_ERRORS)


def _status_of_posting(url: str, body: bytes) -> int:
    parts = urlsplit(url)
    headers = {"Content-Type": "application/json", "User-Agent": "Dicekeeper"}
    if parts.username:
        login = unquote(f"{parts.username}:{parts.password or ''}").encode()
        headers["Authorization"] = f"Basic {b64encode(login).decode()}"
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    port = parts.port or kind.default_port
    with closing(kind(parts.hostname or "", port, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("POST", quote(target, safe=_AS_TYPED), body, headers)
        with connection.getresponse() as response:
            return response.status


logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = (1.0, 4.0)
BACKLOG = 50
"""Beyond this the oldest are dropped: a lamp should not flash for last round's damage."""


class WebhookSender:
    def __init__(self, hook: Hook, waits: Sequence[float], on_result: Callable[[], None]) -> None:
        self.hook = hook
        self.delivered = 0
        self.failed = 0
        self.trouble: Text | None = None
        """Why the latest attempt failed, if it did."""
        self._waits, self._on_result = waits, on_result
        self._queue = JobQueue(f"webhook-{hook.id}", most_waiting=BACKLOG)

    @property
    def dropped(self) -> int:
        return self._queue.dropped

    @property
    def is_failing(self) -> bool:
        return bool(self.trouble or self._queue.worker.failure)

    def send(self, notice: Notice) -> None:
        self._queue.submit(partial(self._deliver, notice))

    def stop(self) -> None:
        """Does not wait for a delivery that is under way."""
        self._queue.stop(timeout=0)

    def _deliver(self, notice: Notice) -> None:
        body = json.dumps(notice.described().as_json()).encode()
        stopping = self._queue.worker.stopping
        failure = post(self.hook.url, body)
        for wait in self._waits:
            if failure is None or not failure.worth_retrying or stopping.wait(wait):
                break
            failure = post(self.hook.url, body)
        if failure and failure.why != self.trouble:
            logger.warning("Webhook %s failed. %s", self.hook.id, failure.why)
        self.trouble = failure.why if failure else None
        self.delivered += failure is None
        self.failed += failure is not None
        self._on_result()
