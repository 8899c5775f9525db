"""Draws what was misread, missed or imagined."""

import cv2

from dicekeeper.vision.annotate import FONT, annotate
from dicekeeper.vision.dice import Image
from dicekeeper.vision.evaluation.trials import Trial

_RED = (60, 60, 255)


def drawn(trial: Trial) -> Image:
    """Every reading as `read --annotate` shows it, with the truth in red where it differs."""
    picture = annotate(trial.image, (reading for _, reading in trial.matches if reading))
    scale = max(0.45, max(picture.shape[:2]) / 1600)
    line = round(30 * scale)
    unplaced = 0
    for truth, reading in (match for match in trial.matches if match.is_mistake):
        words = "no die" if not truth else f"{'is' if reading else 'missed'} {truth.face or ''}"
        box = (truth and truth.box) or (reading and reading.box)
        if box:
            left, top, right, bottom = (round(edge) for edge in box)
            cv2.rectangle(picture, (left - 3, top - 3), (right + 3, bottom + 3), _RED, 2)
            place = left, min(bottom + line + 3, len(picture) - 3)
        else:
            unplaced += 1
            place = 4, unplaced * line
        cv2.putText(picture, words, place, FONT, scale, _RED, round(2.5 * scale), cv2.LINE_AA)
    return picture
