"""Half an hour of the load benchmark's duel, a round a minute, with pages reloading."""

import os
import time
from collections.abc import Iterator

import numpy as np
import psutil

from dicekeeper.bench.figure import Figure
from dicekeeper.bench.load.endless_duel import EndlessDuel
from dicekeeper.bench.load.process import Serving

LONG = True
MINUTES = 30
SECONDS_BETWEEN_MOVES = 3


def measure() -> Iterator[Figure]:
    """Growth is from the second fifth of the time, when all is warmed up, to the last."""
    samples = []
    with Serving() as server, EndlessDuel(server) as duel:
        process = psutil.Process(server.process.pid)
        began = time.monotonic()
        while (minutes := (time.monotonic() - began) / 60) < MINUTES:
            duel.move(play_on=duel.round <= minutes + 1)
            duel.pages.reload_one()
            time.sleep(SECONDS_BETWEEN_MOVES)
            samples.append(_usage(process))
        yield Figure("rounds that the camera played", duel.round - 1, "", at_least=MINUTES - 2)
    fifths = [np.median(fifth, axis=0) for fifth in np.array_split(np.array(samples), 5)]
    memory, threads, handles = (fifths[4] - fifths[1]).tolist()
    yield Figure("memory at the end", float(fifths[4][0]), "MB")
    yield Figure("growth of memory", memory, "MB", at_most=10)
    yield Figure("growth of threads", threads, "", at_most=1)
    yield Figure("growth of handles", handles, "", at_most=3)


def _usage(process: psutil.Process) -> tuple[float, int, int]:
    handles = getattr(process, "num_handles" if os.name == "nt" else "num_fds")()
    return process.memory_info().rss / 2**20, process.num_threads(), handles
