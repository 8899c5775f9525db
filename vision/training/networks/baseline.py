"""The usual way to run YOLO, which the benchmark sets our reader against."""

from collections.abc import Callable

import torch
from ultralytics import YOLO

from dicekeeper.vision.dice import Image


def plain_yolo(threads: int) -> Callable[[Image], object]:
    """yolo11n with untrained weights: they cost what trained ones do, and need no download."""
    model = YOLO("yolo11n.yaml")

    def predict(image: Image) -> object:
        # ultralytics would leave a core idle, and flatter us.
        torch.set_num_threads(threads)
        return model.predict(image, imgsz=640, device="cpu", verbose=False)

    return predict
