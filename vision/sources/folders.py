"""Folders as people have them: photos among other files, and more arriving."""

import logging
import os
import re
import time
from collections.abc import Collection
from pathlib import Path
from threading import Event

from vision.frames import Frame
from vision.pictures import PICTURE_SUFFIXES, BadPicture, load_picture, shrunk
from vision.sources.source import CameraLost, Frames, Kind, Source, Trouble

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


class Folder(Source):
    """Each photo is one throw. Photos that are added later are shown too."""

    kind = Kind.FOLDER

    def __init__(self, path: Path) -> None:
        self._path, self.name = path, path.resolve().name
        self._shown: set[Path] = set()

    def frames(self, stop: Event) -> Frames:
        sizes_tried: dict[Path, int] = {}
        while True:
            for path, size in self._unseen().items():
                # A photo that is still being copied fails now, and is tried again once it grows.
                if sizes_tried.get(path) == size:
                    continue
                sizes_tried[path] = size
                try:
                    image = shrunk(load_picture(path), LONGEST_SIDE)
                except BadPicture as error:
                    log.warning("%s", error)
                    continue
                self._shown.add(path)
                yield Frame(image, time.monotonic(), photo=True)
                stop.wait(SECONDS_A_PHOTO)
            if stop.wait(SECONDS_A_PHOTO):
                return

    def _unseen(self) -> dict[Path, int]:
        try:
            paths = files_in(self._path, PICTURE_SUFFIXES)
            return {path: path.stat().st_size for path in paths if path not in self._shown}
        except OSError as error:
            raise CameraLost(Trouble.UNREACHABLE) from error
