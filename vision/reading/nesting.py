"""Finds that lie within one another: a tray and its dice, or a close-up die and its artwork."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from dicekeeper.vision.dice import UNKNOWN, Box
from dicekeeper.vision.reading.classes import NOT_A_DIE
from dicekeeper.vision.reading.estimates import Estimate
from dicekeeper.vision.reading.networks.detector import Detection, holds

_FAINT, _PLAIN, _BEYOND_DOUBT = 0.25, 0.7, 0.8
"""Scores. A faint detection around several plain ones is a piece of table, and not worth a look."""


def unnested(
    detections: Sequence[Detection], classify: Callable[[list[Box]], list[Estimate]]
) -> list[Detection]:
    """`classify` is asked about the nested ones only, and in most pictures there are none."""
    pairs = [
        (outer, inner)
        for outer in detections
        for inner in detections
        if holds(outer.box, inner.box)
    ]
    plain_within = Counter(outer for outer, inner in pairs if inner.score > _PLAIN)
    hopeless = {
        outer for outer, count in plain_within.items() if count > 1 and outer.score < _FAINT
    }
    detections = [detection for detection in detections if detection not in hopeless]
    pairs = [pair for pair in pairs if hopeless.isdisjoint(pair)]
    if not pairs:
        return detections
    nested = list(dict.fromkeys(detection for pair in pairs for detection in pair))
    estimates = dict(zip(nested, classify([each.box for each in nested]), strict=True))
    # From afar, a tray with four dice in it is a die that shows a 4.
    lost = {outer for outer, inner in pairs if _lies_in_tray(inner, estimates[inner], outer)}
    lost |= {
        outer
        for (outer, one), (same, other) in combinations(pairs, 2)
        if outer == same and _are_two_dice(outer, one, other, estimates)
    }
    for best in sorted(nested, key=lambda each: -_evidence(each, estimates[each])):
        if best not in lost:
            lost |= {rival for pair in pairs if best in pair for rival in pair if rival != best}
    return [each for each in detections if each not in lost]


def _lies_in_tray(inner: Detection, estimate: Estimate, outer: Detection) -> bool:
    face, chance = estimate.guesses[0]
    is_legible = face != UNKNOWN and chance > 0.9
    return is_legible and inner.score > 0.6 and inner.box.size < outer.box.size / 3


def _are_two_dice(
    outer: Detection, one: Detection, other: Detection, estimates: Mapping[Detection, Estimate]
) -> bool:
    """Two dice that touch can pass for one, but each is more like a die than both together."""
    halves = [estimates[one], estimates[other]]
    return (
        outer.score < _BEYOND_DOUBT
        and min(one.box.area, other.box.area) > outer.box.area / 4
        and one.box.overlap(other.box) < 0.2
        and all(each.face != UNKNOWN and each.guesses[0].chance > 0.9 for each in halves)
        and sum(each.die_odds for each in halves) / 2 > estimates[outer].die_odds
    )


def _evidence(detection: Detection, estimate: Estimate) -> float:
    """The odds of its being a die, by both stages."""
    no_die = estimate.chances[NOT_A_DIE]
    return (detection.score / (1.02 - detection.score)) ** 2 * (1 - no_die) / (no_die + 1e-3)
