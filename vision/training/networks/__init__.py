"""The two YOLO networks, and how they are trained and exported.

Importing this package first keeps ultralytics from using the network or the user's own settings.
"""

import importlib
import os

import PIL.Image

from dicekeeper.vision.training.cache import cache_folder

_settings = cache_folder() / "ultralytics"
_settings.mkdir(parents=True, exist_ok=True)
os.environ.update(
    YOLO_OFFLINE="true",
    YOLO_AUTOINSTALL="false",
    YOLO_VERBOSE="false",
    YOLO_CONFIG_DIR=str(_settings),
)

# Importing ultralytics limits the whole process to one thread, and makes Pillow ask for another
# HEIC plug-in whenever a file is no picture. Both are undone.
_open_picture, _threads = PIL.Image.open, os.environ.get("OMP_NUM_THREADS")
importlib.import_module("torch")
importlib.import_module("ultralytics.utils.patches")
PIL.Image.open = _open_picture
if _threads is None:
    os.environ.pop("OMP_NUM_THREADS", None)
