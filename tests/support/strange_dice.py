"""Dice with faces that the shipped models have never seen."""

import cv2
import numpy as np
import pytest

from dicekeeper.vision.practice.rows import dice_in_rows

STROKES = {
    "zigzag": [[(8, 80), (28, 16), (48, 80), (68, 16), (88, 80)]],
    "ladder": [
        [(28, 6), (28, 90)],
        [(68, 6), (68, 90)],
        *([(28, y), (68, y)] for y in (24, 48, 72)),
    ],
    "hourglass": [[(16, 10), (80, 10), (16, 86), (80, 86), (16, 10)]],
}


def ink_of(strokes):
    lines = [np.array(stroke) for stroke in strokes]
    return cv2.polylines(np.zeros((96, 96), np.uint8), lines, False, 255, 9, cv2.LINE_AA)


@pytest.fixture(scope="session")
def strange_dice():
    """Draws a picture of dice that show a zigzag, a ladder, an hourglass or any built-in face."""
    inks = {face: ink_of(strokes) for face, strokes in STROKES.items()}
    return lambda faces, **options: dice_in_rows(faces, inks=inks, **options)
