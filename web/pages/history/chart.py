"""The geometry of a game's chart, in percent of the plot's width and height."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

from engine.text import Text
from table.history.timeline import Sample

MOST_TICKS = 6


@dataclass(frozen=True)
class Chart:
    samples: Sequence[Sample]

    @property
    def label(self) -> Text | None:
        """None for a game without gauges, which has no chart."""
        return next(
            (each.label for sample in self.samples for each in sample.gauges.values()), None
        )

    @property
    def seats(self) -> list[int]:
        return sorted({seat for sample in self.samples for seat in sample.gauges})

    @cached_property
    def ticks(self) -> range:
        """Round values that take in 0 and every value."""
        values = [gauge.value for sample in self.samples for gauge in sample.gauges.values()]
        lowest, highest = min(0, *values), max(1, *values)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(each for each in steps if (highest - lowest) / each <= MOST_TICKS)
        return range(lowest // step * step, highest + step, step)

    @property
    def turning_points(self) -> list[Sample]:
        """The first sample, and each in which a value has changed."""
        changed = (now for before, now in pairwise(self.samples) if now.gauges != before.gauges)
        return [self.samples[0], *changed]

    def x(self, place: int) -> float:
        return round(100 * place / max(1, self.samples[-1].place), 2)

    def y(self, value: int) -> float:
        return round(100 * (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0]), 2)

    def path(self, seat: int) -> str:
        """A value holds until it changes, so the line goes in steps."""
        (x, y), *rest = (
            (self.x(sample.place), self.y(sample.gauges[seat].value))
            for sample in self.turning_points
            if seat in sample.gauges
        )
        return f"M{x} {y}" + "".join(f"H{x}V{y}" for x, y in rest) + "H100"
