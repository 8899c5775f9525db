"""Knowing when dice were rolled: frames in, zones at rest out, with an account of every die."""

from vision.settling.accounts import DieAtRest, Doubt, Origin, Rest
from vision.settling.areas import WHOLE_PICTURE, Area, Pose
from vision.settling.rest_detector import RestDetector
from vision.settling.rolls import settled_rolls
from vision.settling.tracking import Reader
from vision.settling.zone_tracker import Activity

__all__ = [
    "WHOLE_PICTURE",
    "Activity",
    "Area",
    "DieAtRest",
    "Doubt",
    "Origin",
    "Pose",
    "Reader",
    "Rest",
    "RestDetector",
    "settled_rolls",
]
