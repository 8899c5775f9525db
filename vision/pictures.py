"""The one decoder: whatever people save a picture as, out come upright 8-bit BGR pixels."""

import io
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif

from dicekeeper.vision.dice import Image

MAX_PIXELS = 120_000_000
"""Above a phone's 108-megapixel mode, and far below what would exhaust a small computer."""

PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif"}
    | {".bmp", ".tif", ".tiff", ".gif"}
)
# Pillow knows many more, some through outside programs (EPS runs Ghostscript).
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF")

pillow_heif.register_heif_opener()
# Our own limit is checked before any pixel is decoded.
warnings.filterwarnings("ignore", category=PIL.Image.DecompressionBombWarning)


class BadPicture(ValueError):
    """The message names the file and the cause."""


class NotAPicture(BadPicture):
    """The file is of some other kind, so it may still be a video."""


class PictureTooLarge(BadPicture):
    """It has more than `MAX_PIXELS`."""


def load_picture(path: Path | str) -> Image:
    try:
        with Path(path).open("rb") as file:
            return _decode(file, str(path))
    except OSError as error:
        raise BadPicture(f"{path} cannot be opened: {error.strerror or error}.") from error


def decode_picture(data: bytes, name: str) -> Image:
    """`name` is what an error calls the picture."""
    return _decode(io.BytesIO(data), name)


def encode_jpeg(image: Image, *, longest_side: int | None = None, quality: int = 85) -> bytes:
    if longest_side is not None:
        image = shrunk(image, longest_side)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrunk(image: Image, longest_side: int) -> Image:
    height, width = image.shape[:2]
    scale = longest_side / max(height, width)
    if scale >= 1:
        return image
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


def _decode(file: IO[bytes], name: str) -> Image:
    if not file.read(1):
        raise BadPicture(f"{name} is empty. Copy or send it again.")
    file.seek(0)
    PIL.Image.init()
    try:
        with PIL.Image.open(file, formats=[f for f in _FORMATS if f in PIL.Image.OPEN]) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise PIL.Image.DecompressionBombError
            # The HEIF opener has already turned its pixels and reset the tag: no double turn.
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            return np.asarray(cv2.cvtColor(_rgb(picture), cv2.COLOR_RGB2BGR), np.uint8)
    except PIL.UnidentifiedImageError as error:
        raise NotAPicture(
            f"{name} is not a picture. Use JPEG, PNG, WebP, HEIC, BMP or TIFF."
        ) from error
    except PIL.Image.DecompressionBombError as error:
        raise PictureTooLarge(
            f"{name} has more than {MAX_PIXELS // 1_000_000} megapixels. Save a smaller copy."
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise BadPicture(f"{name} is damaged or cut short. Copy or send it again.") from error


def _rgb(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith("I") or picture.mode == "F":
        picture = _eight_bit_grey(picture)
    if picture.has_transparency_data:
        # Whatever colour hides under transparent pixels, a viewer shows paper there.
        paper = PIL.Image.new("RGBA", picture.size, "white")
        picture = PIL.Image.alpha_composite(paper, picture.convert("RGBA"))
    return np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))


def _eight_bit_grey(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Pillow's own conversion clips deep greys to white instead of scaling them."""
    values = np.nan_to_num(np.asarray(picture, np.float32))
    peak = float(values.max())
    white = next((full for full in (1, 255, 4095, 65535) if peak <= full), peak)
    return PIL.Image.fromarray(np.rint(values.clip(0) * (255 / white)).astype(np.uint8))
