"""Finds that lie within one another: a tray and its dice, or a close-up die and its artwork."""

from collections import Counter
from collections.abc import Callable, Sequence

from vision.dice import UNKNOWN, Box
from vision.reading.classes import NOT_A_DIE
from vision.reading.estimates import Estimate
from vision.reading.networks.detector import Detection, holds

_FAINT, _PLAIN = 0.25, 0.8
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
    estimates = dict(zip(nested, classify([detection.box for detection in nested]), strict=True))
    # From afar, a tray with four dice in it is a die that shows a 4.
    lost = {outer for outer, inner in pairs if _lies_in_tray(inner, estimates[inner], outer)}
    for detection in sorted(
        nested, key=lambda detection: -_evidence(detection, estimates[detection])
    ):
        if detection not in lost:
            lost |= {
                rival for pair in pairs if detection in pair for rival in pair if rival != detection
            }
    return [detection for detection in detections if detection not in lost]


def _lies_in_tray(inner: Detection, estimate: Estimate, outer: Detection) -> bool:
    face, chance = estimate.guesses[0]
    is_legible = face != UNKNOWN and chance > 0.9
    return is_legible and inner.score > 0.6 and inner.box.size < outer.box.size / 3


def _evidence(detection: Detection, estimate: Estimate) -> float:
    """The odds of its being a die, by both stages."""
    no_die = estimate.chances[NOT_A_DIE]
    return (detection.score / (1.02 - detection.score)) ** 2 * (1 - no_die) / (no_die + 1e-3)
