"""The real server under load: forty pages, a stalled client and the practice camera."""

import time
from collections.abc import Iterator

import numpy as np

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.load.endless_duel import EndlessDuel
from dicekeeper.bench.load.process import Serving

LAUNCHES = 3
MOVES = 200
SECONDS_BETWEEN_MOVES = 0.1


def measure() -> Iterator[Figure]:
    launches = []
    for _ in range(LAUNCHES):
        with Serving() as server:
            launches.append(server.first_page_seconds)
    yield Figure("launch to the first page, median", float(np.median(launches)), "s", at_most=2)

    delays = []
    with Serving() as server, EndlessDuel(server) as duel:
        for _ in range(MOVES):
            delays.append(1000 * duel.move())
            time.sleep(SECONDS_BETWEEN_MOVES)
        following = duel.pages.count_showing(duel.last_words)
        yield Figure("pages that showed the last move", following, "", at_least=len(duel.pages))
        yield Figure("rounds that the camera played meanwhile", duel.round - 1, "", at_least=1)
    yield Figure("a move under load, median", float(np.median(delays)), "ms")
    slowest = float(np.percentile(delays, 95))
    yield Figure("a move under load, 95th percentile", slowest, "ms", at_most=50)
