"""The two YOLO networks, and how they are trained and exported.

Importing this package first keeps ultralytics from using the network or the user's own settings.
"""

import os

from vision.training.cache import cache_folder

_settings = cache_folder() / "ultralytics"
_settings.mkdir(parents=True, exist_ok=True)
os.environ.update(
    YOLO_OFFLINE="true",
    YOLO_AUTOINSTALL="false",
    YOLO_VERBOSE="false",
    YOLO_CONFIG_DIR=str(_settings),
)
