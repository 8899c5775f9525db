"""What the other detections in a picture say about whether one is a die."""

import math
from collections.abc import Sequence

import numpy as np

from dicekeeper.vision.dice import BLANK, UNKNOWN, Box
from dicekeeper.vision.reading.estimates import Estimate
from dicekeeper.vision.reading.networks.runtime import Floats

_PLAINLY_A_DIE = 0.95
_SAME_SIZE, _OTHER_SIZE = 1.2, 1.6
"""Times larger or smaller than the nearest in size of the plain dice."""
_AGAINST_OTHER_SIZE = 3
"""In log odds, as measured on the validation split."""
_SHORT_ROW, _LONG_ROW, _FEWEST_KEYS = 4, 7, 14
"""No throw leaves this many dice in straight rows, edge to edge, with one row this long."""
_LEGIBLE = 0.9
_NEXT_TO = 1.6
"""Sizes between centres."""
_AGAINST_A_KEY = -5


def by_size(boxes: Sequence[Box], estimates: Sequence[Estimate]) -> list[Estimate]:
    """Dice are of much the same size, which tells a doubtful one from a speck or a toy.

    A plain die is never doubted, so the game box among small dice loses nothing.
    """
    detections = list(zip(boxes, estimates, strict=True))
    sizes = [box.size for box, estimate in detections if estimate.die_chance >= _PLAINLY_A_DIE]

    def doubted(box: Box, estimate: Estimate) -> Estimate:
        if estimate.die_chance >= _PLAINLY_A_DIE:
            return estimate
        times = min((max(size / box.size, box.size / size) for size in sizes), default=1)
        oddness = math.log(times / _SAME_SIZE, _OTHER_SIZE / _SAME_SIZE)
        against = _AGAINST_OTHER_SIZE * min(1, oddness)
        return estimate.with_die_odds(estimate.die_odds - against) if against > 0 else estimate

    return [doubted(*detection) for detection in detections]


def by_rows(boxes: Sequence[Box], estimates: Sequence[Estimate]) -> list[Estimate]:
    """Keys, tiles and the cells of a board each look like a die, and stand in long rows.

    Dice that were laid out in rows are mostly plain dice, and one that can be read always stays.
    """
    odd = [n for n, each in enumerate(estimates) if not _is_legible(each)]
    if len(odd) < _FEWEST_KEYS:
        return list(estimates)
    centres = np.array([boxes[n].centre for n in odd])
    sizes = np.array([boxes[n].size for n in odd])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / np.maximum.outer(sizes, sizes)
    beside = (apart > 0.5) & (apart < _NEXT_TO) & (abs(np.log(sizes[:, None] / sizes)) < 0.35)
    rows = [_row_from([first, second], centres, sizes) for first, second in np.argwhere(beside)]
    keys = np.isin(range(len(odd)), [n for row in rows if len(row) >= _SHORT_ROW for n in row])
    doubtful = sum(estimates[n].die_chance < _PLAINLY_A_DIE for n in np.array(odd)[keys])
    is_board = keys.sum() >= _FEWEST_KEYS and max(map(len, rows)) >= _LONG_ROW
    if not is_board or doubtful < _LONG_ROW:
        return list(estimates)
    while (more := keys | beside[keys].any(0)).sum() > keys.sum():
        keys = more
    lost = set(np.array(odd)[keys].tolist())
    return [v.with_die_odds(_AGAINST_A_KEY) if n in lost else v for n, v in enumerate(estimates)]


def _is_legible(estimate: Estimate) -> bool:
    face, chance = estimate.guesses[0]
    return face not in (UNKNOWN, BLANK) and chance > _LEGIBLE


def _row_from(row: list[int], centres: Floats, sizes: Floats) -> list[int]:
    """Goes on in equal steps for as long as there is a detection at each."""
    while True:
        step = (centres[row[-1]] - centres[row[0]]) / (len(row) - 1)
        misses = np.linalg.norm(centres - centres[row[-1]] - step, axis=1)
        if misses.min() > 0.22 * sizes[row[-1]] or misses.argmin() in row:
            return row
        row.append(int(misses.argmin()))
