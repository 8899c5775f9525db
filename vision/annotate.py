"""Draws each die's reading onto its picture."""

import unicodedata
from collections.abc import Iterable

import cv2

from dicekeeper.vision.dice import Box, Die, Image

SURE = (110, 220, 90)
UNSURE = (30, 170, 255)
INK = (25, 25, 25)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(image: Image, dice: Iterable[Die]) -> Image:
    """A copy with a box and a label on each die. Doubt shows as a "?", not by colour alone."""
    drawn = image.copy()
    dice = list(dice)
    line = max(2, round(max(image.shape[:2]) / 640))
    for die in dice:
        left, top, right, bottom = (round(edge) for edge in die.box)
        cv2.rectangle(drawn, (left, top), (right, bottom), _colour(die), line)
    # Labels go on last, so that a neighbour's box never strikes one through.
    for die in dice:
        _label(drawn, die.box, label_of(die), _colour(die))
    return drawn


def label_of(die: Die) -> str:
    kind = "" if die.kind == "d6" else f"{die.kind}: "
    return f"{kind}{die.face}{'' if die.sure else '?'}"


def plain(text: str) -> str:
    """OpenCV 4 draws ASCII only, and a taught face may be called "dragón"."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode() or "*"


def _colour(die: Die) -> tuple[int, int, int]:
    return SURE if die.sure else UNSURE


def _label(image: Image, box: Box, text: str, colour: tuple[int, int, int]) -> None:
    text = plain(text)
    height, width = image.shape[:2]
    letters = round(min(max(12, box.size / 4.5), max(12, max(height, width) / 25)))
    weight = max(1, letters // 10)
    scale = cv2.getFontScaleFromHeight(FONT, letters, weight)
    (text_width, _), _ = cv2.getTextSize(text, FONT, scale, weight)
    margin = letters // 3
    tag_width, tag_height = text_width + 2 * margin, letters + 2 * margin
    left = max(0, min(round(box.left), width - tag_width))
    top = round(box.top) - tag_height
    if top < 0:
        top = min(round(box.bottom), height - tag_height)
    cv2.rectangle(image, (left, top), (left + tag_width, top + tag_height), colour, cv2.FILLED)
    baseline = (left + margin, top + margin + letters - weight)
    cv2.putText(image, text, baseline, FONT, scale, INK, weight, cv2.LINE_AA)
