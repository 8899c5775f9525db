"""Logistic regression that stays close to given weights while it has few cases."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vision.reading.networks.runtime import Floats


def logistic(
    evidence: Floats,
    outcomes: NDArray[np.bool_],
    usual: Sequence[float],
    counts: Floats | float = 1.0,
) -> tuple[float, ...]:
    """By Newton's method. `counts` is the weight of each case."""
    prior = weights = np.array(usual)
    for _ in range(100):
        chances = (1 + np.tanh(evidence @ weights / 2)) / 2
        slope = evidence.T @ (counts * (outcomes - chances)) + prior - weights
        curvature = (evidence.T * counts * chances * (1 - chances)) @ evidence + np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)
        weights = weights + step * min(1, 0.5 / (abs(step).max() + 1e-12))
    return tuple(weights.round(3).tolist())
