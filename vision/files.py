"""Reads a photo or a video. What a file holds decides which it is, not what it is called."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from vision.dice import Die, Image
from vision.pictures import NotAPicture, load_picture
from vision.reading import DiceReader
from vision.settling import settled_rolls
from vision.sources.videos import is_video, video_frames


@dataclass(frozen=True)
class Reading:
    image: Image
    dice: list[Die]
    time: float | None = None
    """In a video, the second at which the roll was accepted."""


def read_file(path: Path | str, reader: DiceReader) -> Iterator[Reading]:
    """One reading for a photo, and one for each roll. Raises `BadPicture` or `BadSource`."""
    try:
        image = load_picture(path)
    except NotAPicture:
        if not is_video(Path(path)):
            raise NotAPicture(
                f"{path} is not a picture or a video. "
                "Use JPEG, PNG, WebP, HEIC, BMP or TIFF, or MP4, MOV, AVI, MKV or WebM."
            ) from None
    else:
        yield Reading(image, reader.read(image))
        return
    for throw in settled_rolls(video_frames(Path(path)), reader):
        dice = sorted((each.die for each in throw.dice), key=lambda die: die.box)
        yield Reading(throw.frame.image, dice, throw.frame.time)
