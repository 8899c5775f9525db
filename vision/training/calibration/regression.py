"""The two fits that calibration makes: weights for evidence, and a bar for `sure`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.reading.networks.runtime import Floats

SILENT_SHARE = 0.002
"""Of the sure readings, those that may be wrong or phantom."""
_LEAST_SURE = 0.9


def threshold(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The lowest confidence from which few enough of these (confidence, right) are wrong."""
    ranked = sorted(outcomes, reverse=True)
    wrong = np.cumsum([not right for _, right in ranked])
    safe = np.flatnonzero(wrong <= SILENT_SHARE * np.arange(1, len(ranked) + 1))
    return round(max(_LEAST_SURE, ranked[safe[-1]][0]), 4) if len(safe) else 1.0


def logistic(
    evidence: Floats,
    outcomes: NDArray[np.bool_],
    usual: Sequence[float],
    counts: Floats | float = 1.0,
) -> tuple[float, ...]:
    """A regression that stays close to `usual` while it has few cases. `counts` weighs each."""
    prior = weights = np.array(usual)
    for _ in range(100):
        chances = (1 + np.tanh(evidence @ weights / 2)) / 2
        slope = evidence.T @ (counts * (outcomes - chances)) + prior - weights
        curvature = (evidence.T * counts * chances * (1 - chances)) @ evidence + np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)
        weights = weights + step * min(1, 0.5 / (abs(step).max() + 1e-12))
    return tuple(weights.round(3).tolist())
