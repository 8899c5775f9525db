"""Finds that lie within one another: a tray and its dice, or a close-up die and its artwork."""

from collections import Counter
from collections.abc import Callable, Sequence

from vision.dice import UNKNOWN, Box
from vision.reading.classes import NOT_A_DIE
from vision.reading.detector import Find, holds
from vision.reading.verdicts import Verdict

_FAINT, _PLAIN = 0.25, 0.8
"""Scores. A faint find around several plain ones is a piece of table, and not worth a look."""


def unnested(finds: Sequence[Find], judge: Callable[[list[Box]], list[Verdict]]) -> list[Find]:
    """`judge` is asked about the nested ones only, and in most pictures there are none."""
    pairs = [(outer, inner) for outer in finds for inner in finds if holds(outer.box, inner.box)]
    plain_within = Counter(outer for outer, inner in pairs if inner.score > _PLAIN)
    hopeless = {
        outer for outer, count in plain_within.items() if count > 1 and outer.score < _FAINT
    }
    finds = [find for find in finds if find not in hopeless]
    pairs = [pair for pair in pairs if hopeless.isdisjoint(pair)]
    if not pairs:
        return finds
    nested = list(dict.fromkeys(find for pair in pairs for find in pair))
    verdicts = dict(zip(nested, judge([find.box for find in nested]), strict=True))
    # From afar, a tray with four dice in it is a die that shows a 4.
    lost = {outer for outer, inner in pairs if _lies_in_tray(inner, verdicts[inner], outer)}
    for find in sorted(nested, key=lambda find: -_evidence(find, verdicts[find])):
        if find not in lost:
            lost |= {rival for pair in pairs if find in pair for rival in pair if rival != find}
    return [find for find in finds if find not in lost]


def _lies_in_tray(inner: Find, verdict: Verdict, outer: Find) -> bool:
    face, chance = verdict.guesses[0]
    is_legible = face != UNKNOWN and chance > 0.9
    return is_legible and inner.score > 0.6 and inner.box.size < outer.box.size / 3


def _evidence(find: Find, verdict: Verdict) -> float:
    """The odds of its being a die, by both stages."""
    no_die = verdict.chances[NOT_A_DIE]
    return (find.score / (1.02 - find.score)) ** 2 * (1 - no_die) / (no_die + 1e-3)
