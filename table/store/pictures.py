"""The pictures of rolls, kept within a set size: the oldest make room for the newest."""

import logging
import os
import re
import threading
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dicekeeper.engine.data import Whole
from dicekeeper.system.files import write_atomically
from dicekeeper.table.refusals import writing
from dicekeeper.table.store.settings import Section

logger = logging.getLogger(__name__)
_OUR_NAMES = re.compile(r"[0-9a-f]{16}\.jpg")


class PictureSettings(Section):
    name = "pictures"
    megabytes: Annotated[Whole, Field(ge=0)] = 200


class Pictures:
    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._lock = threading.Lock()

    def add(self, name: str, jpeg: bytes) -> None:
        """A picture that cannot be kept is no reason to refuse its roll."""
        with self._lock:
            try:
                sizes = self._sizes
                sizes[name] = len(jpeg)
                # A move waits for this, and a picture matters too little to wait for the disk.
                write_atomically(self._folder / name, jpeg, sync=False)
                used = sum(sizes.values())
                while used > self._most_bytes:
                    oldest, size = sizes.popitem(last=False)
                    (self._folder / oldest).unlink(missing_ok=True)
                    used -= size
            except OSError as error:
                logger.warning("The picture of a roll could not be kept: %s.", error.strerror)

    def remove(self, names: Iterable[str] | None = None) -> int:
        """All of them, unless some are named. Returns how many there were."""
        with self._lock, writing(self._folder):
            kept = self._sizes.keys()
            removed = set(kept) if names is None else kept & set(names)
            for name in removed:
                (self._folder / name).unlink(missing_ok=True)
                del self._sizes[name]
            return len(removed)

    def read(self, name: str) -> bytes | None:
        with suppress(OSError):
            if _OUR_NAMES.fullmatch(name):
                return (self._folder / name).read_bytes()
        return None

    def has(self, name: str) -> bool:
        return (self._folder / name).is_file()

    @cached_property
    def _sizes(self) -> OrderedDict[str, int]:
        """Oldest first."""
        self._folder.mkdir(exist_ok=True)
        with os.scandir(self._folder) as entries:
            ours = [(each.name, each.stat()) for each in entries if _OUR_NAMES.fullmatch(each.name)]
        ours.sort(key=lambda each: each[1].st_mtime_ns)
        return OrderedDict((name, details.st_size) for name, details in ours)
