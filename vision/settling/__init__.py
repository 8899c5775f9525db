"""Knowing when dice were rolled: frames in, zones at rest out, with an account of every die."""

from dicekeeper.vision.settling.accounts import DieAtRest, Doubt, Origin, Rest
from dicekeeper.vision.settling.areas import WHOLE_PICTURE, Area, Pose
from dicekeeper.vision.settling.rest_detector import RestDetector
from dicekeeper.vision.settling.rolls import settled_rolls
from dicekeeper.vision.settling.tracking import Reader
from dicekeeper.vision.settling.zone_tracker import Activity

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
