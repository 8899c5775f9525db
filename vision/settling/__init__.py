"""Knowing when dice were rolled: frames in, dice at rest out, each with how it got there."""

from vision.settling.areas import WHOLE_PICTURE, Area
from vision.settling.arrivals import Arrival, Lying
from vision.settling.rolls import SettledRoll, settled_rolls
from vision.settling.settler import Activity, Reader, Rest, Settler

__all__ = [
    "WHOLE_PICTURE",
    "Activity",
    "Area",
    "Arrival",
    "Lying",
    "Reader",
    "Rest",
    "SettledRoll",
    "Settler",
    "settled_rolls",
]
