"""What was thrown in an area and is not yet accounted for. It outlasts the picking up."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from vision.frames import Frame
from vision.settling.lying import Arrival, Lying
from vision.settling.settler import Rest, Settler
from vision.settling.tracking import Reader


@dataclass(frozen=True)
class Throw:
    frame: Frame
    dice: tuple[Lying, ...]
    """All that lay in the area, so a re-roll shows the dice that were kept too."""
    fresh: tuple[Lying, ...]
    """Those with a new face. Never empty."""
    final: bool
    """No more dice and no better readings are to come."""

    @property
    def landed_at(self) -> float:
        return max(each.arrived_at for each in self.fresh)


class Throws:
    def __init__(self) -> None:
        self.pending: Throw | None = None
        self._counted_up_to = -math.inf

    def see(self, rest: Rest) -> None:
        fresh = tuple(
            each
            for each in rest.dice
            if each.arrival is not Arrival.FOUND and each.arrived_at > self._counted_up_to
        )
        if fresh and self._improves(throw := Throw(rest.frame, rest.dice, fresh, rest.final)):
            self.pending = throw
        elif self.pending and not self.pending.final:
            # A quick hand came for the dice before the picture had calmed down. Unless they were
            # seen rolling, they may never have left it.
            rolled = any(each.arrival is Arrival.ROLLED for each in self.pending.fresh)
            self.pending = replace(self.pending, final=True) if rolled else None

    def close(self) -> None:
        """The pending throw is dealt with: its dice count again only once they are thrown again."""
        if self.pending:
            self._counted_up_to = max(self._counted_up_to, self.pending.landed_at)
        self.pending = None

    def reopen(self, throw: Throw) -> None:
        self.pending = replace(throw, final=True)

    def _improves(self, throw: Throw) -> bool:
        if self.pending is None or throw.landed_at > self.pending.landed_at:
            return True
        all_there = len(throw.fresh) >= len(self.pending.fresh)
        return all_there and len(throw.dice) >= len(self.pending.dice)


def settled_rolls(frames: Iterable[Frame], reader: Reader) -> Iterator[Throw]:
    """The rolls of a video, with no game to say how many dice to wait for."""
    settler, throws = Settler(reader), Throws()
    for frame in frames:
        for rest in settler.see(frame):
            throws.see(rest)
        if throws.pending and throws.pending.final:
            yield from _if_thrown(throws.pending)
            throws.close()
    if throws.pending:
        yield from _if_thrown(throws.pending)


def _if_thrown(throw: Throw) -> Iterator[Throw]:
    if any(each.thrown for each in throw.fresh):
        yield throw
