"""Folders as people have them: photos among other files, and more arriving."""

import logging
import os
import re
import time
from collections.abc import Collection
from pathlib import Path
from threading import Event
from typing import NamedTuple

from dicekeeper.vision.frames import Frame
from dicekeeper.vision.pictures import PICTURE_SUFFIXES, BadPicture, load_picture, shrunk
from dicekeeper.vision.sources.source import CameraLost, Frames, Kind, Source, Trouble

SECONDS_A_PHOTO = 0.5
LONGEST_SIDE = 2560
"""The last few rolls' frames stay in memory, for undo."""
_NOT_THEIRS = ("__MACOSX", "@eaDir")

log = logging.getLogger(__name__)


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """With subfolders, without hidden files, and 2 before 10. Raises OSError."""
    with os.scandir(folder) as entries:
        listed = [each for each in entries if each.name[0] != "." and each.name not in _NOT_THEIRS]
    files: list[Path] = []
    for entry in sorted(listed, key=lambda each: _as_people_count(each.name)):
        path = folder / entry.name
        if entry.is_dir(follow_symlinks=False) and os.access(path, os.R_OK):
            files += files_in(path, suffixes)
        elif entry.is_file() and path.suffix.lower() in suffixes:
            files.append(path)
    return files


def _as_people_count(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())


class _Photo(NamedTuple):
    name: str
    size: int
    changed: float

    @property
    def key(self) -> str:
        """Cameras use a name again, and copying a folder changes its times."""
        return f"{self.name} ({self.size} bytes)"


class Folder(Source):
    """Each photo is one throw, in name order. While none is wanted, it shows the newest."""

    kind = Kind.FOLDER

    def __init__(self, path: Path) -> None:
        self._path, self.name, self.address = path, path.resolve().name, str(path.resolve())
        self.wanted = False
        self.played: set[str] = set()

    def use(self, frame: Frame) -> bool:
        """Whether this is a photo to play. It then never comes again."""
        if frame.key is None or frame.key in self.played:
            return False
        self.played.add(frame.key)
        return True

    def frames(self, stop: Event) -> Frames:
        unreadable: set[str] = set()
        shown = None
        while True:
            # A photo that is still being copied fails now, and is tried again once it grows.
            photos = [each for each in self._photos() if each.key not in unreadable]
            due = [each for each in photos if each.key not in self.played] if self.wanted else []
            photo = due[0] if due else max(reversed(photos), key=lambda p: p.changed, default=None)
            if photo is None or (not due and (photo.key == shown or (self.wanted and shown))):
                yield None
            else:
                try:
                    image = shrunk(load_picture(self._path / photo.name), LONGEST_SIDE)
                except BadPicture as error:
                    log.warning("%s", error)
                    unreadable.add(photo.key)
                    continue
                shown = photo.key
                yield Frame(image, time.monotonic(), True, photo.key if due else None)
            if stop.wait(SECONDS_A_PHOTO):
                return

    def _photos(self) -> list[_Photo]:
        try:
            details = {path: path.stat() for path in files_in(self._path, PICTURE_SUFFIXES)}
        except OSError as error:
            raise CameraLost(Trouble.UNREACHABLE) from error
        return [
            _Photo(path.relative_to(self._path).as_posix(), each.st_size, each.st_mtime)
            for path, each in details.items()
        ]
