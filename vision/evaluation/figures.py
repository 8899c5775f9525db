"""Readings against the truth: which belongs to which die, and the shares that come of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicekeeper.vision.dice import Die
from dicekeeper.vision.evaluation.labels import TrueDie


class Match(NamedTuple):
    """A missed die has no reading, and a phantom has no truth."""

    truth: TrueDie | None
    reading: Die | None

    @property
    def is_mistake(self) -> bool:
        return not (self.truth and self.reading and self.truth.face in (None, self.reading.face))


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else math.nan


@dataclass(frozen=True)
class Figures:
    found: Share
    phantom: Share
    right: Share
    kind: Share
    exact: Share
    sure: Share
    silent: Share

    @classmethod
    def of(cls, pictures: Sequence[Sequence[Match]]) -> "Figures":
        matches = [match for picture in pictures for match in picture]
        dice = [(truth, reading) for truth, reading in matches if truth]
        faced = [match for match in matches if match.truth and match.truth.face]
        phantoms = [match for match in matches if not match.truth]
        return cls(
            found=_share(reading is not None for _, reading in dice),
            phantom=Share(len(phantoms), len(dice)),
            right=_share(not match.is_mistake for match in faced),
            kind=_share(bool(die and die.kind == truth.kind) for truth, die in dice if truth.kind),
            exact=_share(not any(match.is_mistake for match in each) for each in pictures),
            sure=_share(bool(die and die.sure) for _, die in faced),
            silent=_share(m.is_mistake for m in faced + phantoms if m.reading and m.reading.sure),
        )


def matched(truths: Sequence[TrueDie], readings: Sequence[Die]) -> list[Match]:
    """A die takes the reading whose box holds its centre or, if it has no box, one of its face."""
    offers = [
        (misfit, die, reading)
        for die, truth in enumerate(truths)
        for reading, seen in enumerate(readings)
        if (misfit := _misfit(truth, seen)) is not None
    ]
    taken: dict[int, int] = {}
    for _, die, reading in sorted(offers):
        if die not in taken and reading not in taken.values():
            taken[die] = reading
    return [
        *(
            Match(truth, readings[taken[n]] if n in taken else None)
            for n, truth in enumerate(truths)
        ),
        *(Match(None, reading) for n, reading in enumerate(readings) if n not in taken.values()),
    ]


def _misfit(truth: TrueDie, reading: Die) -> float | None:
    if truth.box:
        return 1 - truth.box.overlap(reading.box) if reading.box.holds(truth.box.centre) else None
    if truth.face is None:
        return 4 - reading.confidence
    return 2 - reading.confidence if truth.face == reading.face else None


def _share(outcomes: Iterable[bool]) -> Share:
    listed = list(outcomes)
    return Share(sum(listed), len(listed))
