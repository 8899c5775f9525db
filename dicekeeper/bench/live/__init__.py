"""A 720p camera at 30 frames a second: how soon a page shows a roll, and what stillness costs."""

from collections.abc import Iterator

from dicekeeper.bench.figure import Figure


def measure() -> Iterator[Figure]:
    from dicekeeper.bench.live import delay, stillness

    yield from delay.figures()
    yield from stillness.figures()
