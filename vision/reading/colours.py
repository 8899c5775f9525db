"""The everyday name of a die's colour."""

import colorsys
from bisect import bisect

import cv2
import numpy as np

from dicekeeper.vision.dice import Image
from dicekeeper.vision.reading.networks.runtime import Floats

# The hue, in degrees, at which each colour begins.
_HUES = {
    0: "red",
    14: "orange",
    40: "yellow",
    70: "green",
    178: "blue",
    255: "purple",
    305: "pink",
    340: "red",
}
_DIMMEST_WHITE = 110


def white_level(image: Image) -> float:
    """How bright white would be in this picture. In poor light a white die is recorded grey."""
    step = max(1, max(image.shape[:2]) // 64)
    brightness = np.maximum.reduce(cv2.split(image[::step, ::step]))
    return max(_DIMMEST_WHITE, float(np.quantile(brightness, 0.995)))


def colour_of(crop: Image, marks: Floats, white: float) -> str:
    """Judged by the plastic of the top face, where there is no ink."""
    face, ink = marks
    side = len(face)
    weight = face - 2 * cv2.blur(ink, (3, 3))
    count = max(side, int(face.sum() / 3))
    barest = np.argpartition(weight, -count, axis=None)[-count:]
    pixels = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA).reshape(-1, 3)
    blue, green, red = (np.sort(pixels[barest], axis=0)[count // 2] / white).tolist()
    return colour_name(red, green, blue)


def colour_name(red: float, green: float, blue: float) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    name = list(_HUES.values())[bisect(list(_HUES), 360 * hue) - 1]
    # Lamps are warm, and turn a white die cream.
    if saturation < (0.33 if name in ("orange", "yellow") else 0.2) or value < 0.2:
        return "white" if value > 0.66 else "grey" if value > 0.34 else "black"
    if value < 0.3 and saturation < 0.45:
        return "black"
    if name in ("orange", "yellow") and value < 0.5:
        return "brown"
    return "pink" if name == "red" and saturation < 0.45 and value > 0.7 else name
