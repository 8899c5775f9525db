"""Knowing when dice were rolled: frames in, dice at rest out, each with how it got there."""

from vision.settling.areas import WHOLE_PICTURE, Area
from vision.settling.arrivals import just_thrown
from vision.settling.lying import Arrival, Lying
from vision.settling.settler import Activity, Rest, Settler
from vision.settling.throws import Throw, Throws, settled_rolls
from vision.settling.tracking import Reader

__all__ = [
    "WHOLE_PICTURE",
    "Activity",
    "Area",
    "Arrival",
    "Lying",
    "Reader",
    "Rest",
    "Settler",
    "Throw",
    "Throws",
    "just_thrown",
    "settled_rolls",
]
