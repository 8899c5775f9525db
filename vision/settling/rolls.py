"""The rolls of a video, with no game to say how many dice to wait for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vision.dice import Die
from vision.frames import Frame
from vision.settling.settler import Reader, Rest, Settler


@dataclass(frozen=True)
class SettledRoll:
    frame: Frame
    """The one in which the roll was accepted."""
    dice: tuple[Die, ...]
    """All that lie in view, so a re-roll shows the dice that were kept too."""


def settled_rolls(frames: Iterable[Frame], reader: Reader) -> Iterator[SettledRoll]:
    settler = Settler(reader)
    counted_up_to = 0
    unfinished: Rest | None = None
    for frame in frames:
        for rest in settler.see(frame):
            if unfinished and _thrown(unfinished, counted_up_to) > _thrown(rest, counted_up_to):
                # A quick hand came for the dice before the picture had calmed down.
                yield _roll(unfinished)
                counted_up_to = _newest(unfinished)
            unfinished = rest if _thrown(rest, counted_up_to) else None
            if unfinished and rest.final:
                yield _roll(rest)
                counted_up_to, unfinished = _newest(rest), None
    if unfinished:
        yield _roll(unfinished)


def _thrown(rest: Rest, after: int) -> int:
    return sum(each.thrown and each.arrived_in > after for each in rest.dice)


def _newest(rest: Rest) -> int:
    return max(each.arrived_in for each in rest.dice)


def _roll(rest: Rest) -> SettledRoll:
    return SettledRoll(rest.frame, tuple(each.die for each in rest.dice))
