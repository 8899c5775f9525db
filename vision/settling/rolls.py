"""The rolls of a video, with no game to say which dice to expect."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dicekeeper.vision.frames import Frame
from dicekeeper.vision.settling.accounts import LATE_WITHIN, Doubt, Origin, Rest
from dicekeeper.vision.settling.rest_detector import RestDetector


def settled_rolls(frames: Iterable[Frame], rest_detector: RestDetector) -> Iterator[Rest]:
    """Each waits a moment before it is given, for a late die or a better reading."""
    waiting: dict[int, Rest] = {}
    for now, rests in _rests(frames, rest_detector):
        for rest in rests:
            earlier = waiting.get(rest.zone)
            if earlier and (Doubt.LATE in rest.doubts or not rest.new):
                waiting[rest.zone] = _joined(earlier, rest)
            elif rest.new:
                yield from [waiting.pop(rest.zone)] if earlier else []
                waiting[rest.zone] = rest
        for zone in [z for z, rest in waiting.items() if now - rest.frame.time > LATE_WITHIN]:
            yield waiting.pop(zone)
    yield from waiting.values()


def _rests(
    frames: Iterable[Frame], rest_detector: RestDetector
) -> Iterator[tuple[float, list[Rest]]]:
    now = 0.0
    for frame in frames:
        now = frame.time
        yield now, rest_detector.see(frame)
    yield now, rest_detector.finish()


def _joined(earlier: Rest, rest: Rest) -> Rest:
    if rest.new:
        thrown = {each.identity for each in earlier.new}
        dice = (replace(d, origin=Origin.NEW) if d.identity in thrown else d for d in rest.dice)
        return replace(rest, dice=tuple(dice), doubts=earlier.doubts | rest.doubts)
    sure = {each.identity: each.die for each in rest.dice if each.die.sure}
    better = (
        each
        if each.die.sure or each.identity not in sure
        else replace(each, die=replace(sure[each.identity], box=each.die.box))
        for each in earlier.dice
    )
    return replace(earlier, dice=tuple(better), tilt=earlier.tilt or rest.tilt)
