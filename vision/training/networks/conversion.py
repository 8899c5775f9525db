"""Turns a user's own ultralytics checkpoint into ONNX."""

import shutil
from pathlib import Path

from ultralytics import YOLO

from dicekeeper.vision.reading.networks.runtime import BadModel


def as_onnx(checkpoint: Path, folder: Path) -> Path:
    """A checkpoint is a pickle and can run code: take one from the command line only."""
    try:
        # ultralytics writes beside the checkpoint, and would download a name that it knows.
        copy = shutil.copyfile(checkpoint, folder / "own.pt")
    except OSError as error:
        raise BadModel(f"{checkpoint} cannot be opened: {error.strerror}.") from error
    try:
        return Path(YOLO(copy).export(format="onnx", simplify=False, device="cpu"))
    except Exception as error:  # Unpickling can raise anything.
        raise BadModel(f"{checkpoint} is not an ultralytics checkpoint: {error}") from error
