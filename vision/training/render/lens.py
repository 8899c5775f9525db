"""What poor light and a cheap camera do to a picture."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from dicekeeper.vision.dice import Image
from dicekeeper.vision.training.render.textures import generator, noise

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None, None]
_GRAIN = 1400


class Lens:
    def __init__(self, random: Random) -> None:
        self._random = random
        grain = generator(random).normal(128, 24, (_GRAIN, _GRAIN, 4)).astype(np.float32)
        self._grain = (0.8 * grain[..., 3:] + 0.6 * grain[..., :3] - 51).clip(0, 255).astype("u1")
        self._shade = cv2.cvtColor(noise(256, 8, random), cv2.COLOR_GRAY2BGR)

    def recoloured(self, picture: Image) -> Image:
        """The same scene in other colours, so that no colour comes to mean a face."""
        if self._random.random() < 0.12:
            grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
            return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))
        if self._random.random() < 0.2:
            # A camera that makes colours vivid also flattens the shading of bright plastic.
            kept = self._random.uniform(1.3, 2.6)
            picture = np.asarray(cv2.transform(picture, _saturating(kept)))
        elif self._random.random() < 0.4:
            # Under a warm lamp, dice and table can be all but one colour.
            kept, warmth = self._random.triangular(0, 0.6, 0), self._random.uniform(0, 1)
            tint = 1 + warmth * np.array([[-0.45], [-0.12], [0.15]])
            return np.asarray(cv2.transform(picture, _saturating(kept) * tint))
        return np.asarray(cv2.merge(self._random.sample(cv2.split(picture), 3)))

    def in_gloom(self, picture: Image) -> Image:
        """Dark plastic sinks into its shadow, and little but bright print is left."""
        curve = _LEVELS ** self._random.uniform(1.2, 2.2) * self._random.uniform(0.5, 1)
        return np.asarray(cv2.LUT(picture, (curve * 255).astype(np.uint8)))

    def spoiled(self, picture: Image, resolution: float = 1.0, harshness: float = 1.0) -> Image:
        """`resolution` is the sensor's pixels for each of the picture's."""
        random = self._random
        height, width = picture.shape[:2]
        picture = self._exposed(self._unevenly_lit(picture), harshness)
        if resolution < 1:
            size = round(width * resolution), round(height * resolution)
            picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
        picture = self._grainy(self._blurred(picture, harshness), harshness)
        if random.random() < 0.45:
            quality = [cv2.IMWRITE_JPEG_QUALITY, round(95 - random.uniform(0, 55) * harshness)]
            picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1))
        return np.asarray(cv2.resize(picture, (width, height))) if resolution < 1 else picture

    def _unevenly_lit(self, picture: Image) -> Image:
        if self._random.random() < 0.6:
            return picture
        x, y = self._random.randrange(200), self._random.randrange(200)
        shade = cv2.resize(self._shade[y : y + 48, x : x + 48] // 2 + 127, picture.shape[1::-1])
        return np.asarray(cv2.multiply(picture, shade, scale=1 / 200))

    def _exposed(self, picture: Image, harshness: float) -> Image:
        random = self._random
        stops = random.choices([(-0.4, 0.3), (-1.9, -0.4), (0.3, 0.9)], [7, 1.6, 1.4])[0]
        gain = 2 ** (random.uniform(*stops) * harshness)
        if gain > 1.3 and random.random() < 0.5:
            # Light spills out of whatever is over-exposed, and eats into dark print.
            bloom = cv2.blur(cv2.subtract(picture, np.full_like(picture, 130)), (5, 5))
            picture = np.asarray(cv2.addWeighted(picture, 1, bloom, random.uniform(0.2, 0.7), 0))
        cast = np.array([random.gauss(1, 0.08 * harshness) for _ in range(3)], np.float32)
        haze = random.triangular(-0.1, 0.2, 0) * harshness * min(1, gain)
        curve = _LEVELS ** (2 ** random.gauss(0, 0.25 * harshness)) * (gain - haze) * cast + haze
        return np.asarray(cv2.LUT(picture, (curve.clip(0, 1) * 255).astype(np.uint8)))

    def _blurred(self, picture: Image, harshness: float) -> Image:
        random = self._random
        fault = random.random()
        if fault < 0.4:
            spread = random.uniform(0.4, 0.5 + 0.5 * harshness)
            return np.asarray(cv2.GaussianBlur(picture, (5, 5), spread))
        if fault < 0.46:
            return np.asarray(cv2.blur(picture, random.choice([(3, 1), (1, 3)])))
        if fault < 0.62:
            amount, soft = random.uniform(0.3, 1.3), cv2.GaussianBlur(picture, (5, 5), 1.2)
            return np.asarray(cv2.addWeighted(picture, 1 + amount, soft, -amount, 0))
        return picture

    def _grainy(self, picture: Image, harshness: float) -> Image:
        random = self._random
        height, width = picture.shape[:2]
        x, y = random.randrange(_GRAIN - width), random.randrange(_GRAIN - height)
        strength = random.triangular(0, 0.35, 0) * harshness
        grain = self._grain[y : y + height, x : x + width]
        return np.asarray(cv2.addWeighted(picture, 1, grain, strength, -128 * strength))


def _saturating(kept: float) -> NDArray[np.float64]:
    """The matrix that keeps this share of each colour's distance from grey."""
    return np.asarray(kept * np.eye(3) + (1 - kept) * np.array([0.11, 0.59, 0.3]))
