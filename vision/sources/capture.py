"""OpenCV's capture, released whatever happens and kept from writing to the terminal."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import cv2
import numpy as np

from dicekeeper.vision.dice import Image


@contextmanager
def capturing(
    what: int | str, backend: int, settings: Sequence[int] = ()
) -> Iterator[cv2.VideoCapture]:
    # Their warnings would repeat on every retry, and quote a stream's password.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    capture = cv2.VideoCapture(what, backend, list(settings))
    try:
        yield capture
    finally:
        capture.release()


def images_of(capture: cv2.VideoCapture) -> Iterator[Image]:
    """Until it has no more to give."""
    while True:
        try:
            got, image = capture.read()
        except cv2.error:
            return
        if not got:
            return
        if image.ndim == 2:
            image = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
        yield np.asarray(image, np.uint8)
