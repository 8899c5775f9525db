"""Dice in one picture are of much the same size, which tells a doubtful one from a speck or toy."""

import math
from collections.abc import Sequence

from vision.dice import Box
from vision.reading.verdicts import Verdict

_PLAINLY_A_DIE = 0.95
_SAME_SIZE, _OTHER_SIZE = 1.2, 1.6
"""Times larger or smaller than the nearest in size of the plain dice."""
_AGAINST_OTHER_SIZE = 3
"""In log odds, as measured on the validation split."""


def in_company(boxes: Sequence[Box], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """A plain die is never doubted, so the game box among small dice loses nothing."""
    finds = list(zip(boxes, verdicts, strict=True))
    sizes = [box.size for box, verdict in finds if verdict.die_chance >= _PLAINLY_A_DIE]

    def doubted(box: Box, verdict: Verdict) -> Verdict:
        if verdict.die_chance >= _PLAINLY_A_DIE:
            return verdict
        times = min((max(size / box.size, box.size / size) for size in sizes), default=1)
        oddness = math.log(times / _SAME_SIZE, _OTHER_SIZE / _SAME_SIZE)
        against = _AGAINST_OTHER_SIZE * min(1, oddness)
        return verdict.with_die_odds(verdict.die_odds - against) if against > 0 else verdict

    return [doubted(*find) for find in finds]
