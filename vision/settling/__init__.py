"""Knowing when dice were rolled: frames in, zones at rest out, with an account of every die."""

from vision.settling.accounts import Doubt, Lying, Origin, Rest
from vision.settling.areas import WHOLE_PICTURE, Area, Pose
from vision.settling.rolls import settled_rolls
from vision.settling.settler import Activity, Settler
from vision.settling.tracking import Reader

__all__ = [
    "WHOLE_PICTURE",
    "Activity",
    "Area",
    "Doubt",
    "Lying",
    "Origin",
    "Pose",
    "Reader",
    "Rest",
    "Settler",
    "settled_rolls",
]
