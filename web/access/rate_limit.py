"""Keeps one runaway client on the network from crowding out the game."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable

from dicekeeper.engine.refusals import Refusal
from dicekeeper.engine.text import Text

REQUESTS_A_SECOND = 100
BURST = 500
REMEMBERED_CLIENTS = 1024


class TooMany(Refusal):
    code = "too-many"


class RateLimiter:
    """A token bucket for each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def check(self, address: str) -> None:
        with self._lock:
            now = self._clock()
            allowance, then = self._buckets.pop(address, (BURST, now))
            allowance = min(BURST, allowance + (now - then) * REQUESTS_A_SECOND)
            self._buckets[address] = (allowance - 1 if allowance >= 1 else allowance, now)
            if len(self._buckets) > REMEMBERED_CLIENTS:
                self._buckets.popitem(last=False)
        if allowance < 1:
            raise TooMany(
                Text("That is over {limit} requests a second. Slow down.", limit=REQUESTS_A_SECOND)
            )
