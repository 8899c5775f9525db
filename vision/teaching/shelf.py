"""The folder that holds a table's dice sets."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

from filelock import FileLock

from vision.dice import Box, Image
from vision.teaching.archive import packed, unpacked
from vision.teaching.dice_set import DiceSet
from vision.teaching.example import Example
from vision.teaching.faults import BadSet, NoSuchSet, NotSaved
from vision.teaching.names import set_name

# Windows has file names that it refuses, such as "con". With a prefix, no set's name is one.
_PREFIX, _SUFFIX = "set-", ".zip"


class Shelf:
    """Letter case does not tell two sets apart, as on most people's disks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        return sorted(self._files(), key=str.casefold)

    def __contains__(self, name: str) -> bool:
        return self._file_of(name) is not None

    def open(self, name: str) -> DiceSet:
        file = self._existing(name)
        try:
            return unpacked(file.read_bytes(), str(file))
        except OSError as error:
            raise BadSet(f"{file} cannot be opened: {error.strerror}.") from error

    def add(self, dice_set: DiceSet) -> DiceSet:
        """If there is a set of that name, it gains these examples and loses none."""
        with self._changing():
            name = set_name(dice_set.name)
            known = self.open(name) if name in self else DiceSet(name)
            return self._save(known.with_examples(dice_set.examples))

    def add_example(self, name: str, face: str, image: Image, box: Box) -> DiceSet:
        return self.add(DiceSet(name, (Example.cut(face, image, box),)))

    def remove_examples(self, name: str, ids: Iterable[str]) -> DiceSet:
        return self.change(name, lambda known: known.without(ids))

    def change(self, name: str, edit: Callable[[DiceSet], DiceSet]) -> DiceSet:
        with self._changing():
            return self._save(edit(self.open(name)))

    def remove(self, name: str) -> None:
        with self._changing():
            self._existing(name).unlink()

    def _files(self) -> dict[str, Path]:
        files = self._folder.glob(f"{_PREFIX}*{_SUFFIX}")
        return {unquote(file.stem.removeprefix(_PREFIX)): file for file in files}

    def _file_of(self, name: str) -> Path | None:
        files = {set_name(known).casefold(): file for known, file in self._files().items()}
        return files.get(set_name(name).casefold())

    def _existing(self, name: str) -> Path:
        if file := self._file_of(name):
            return file
        others = f"There are: {', '.join(self.names())}." if self.names() else "None is taught yet."
        raise NoSuchSet(f"There is no dice set called “{name}”. {others}")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock", timeout=30):
                yield
        except OSError as error:
            cause = error.strerror or "another program is changing it"
            raise NotSaved(f"Nothing can be saved in {self._folder}: {cause}.") from error

    def _save(self, dice_set: DiceSet) -> DiceSet:
        # Only ASCII is escaped: escaping the rest could make a file name too long.
        safe = "".join(quote(c, safe=" ") if c.isascii() else c for c in dice_set.name)
        file = self._file_of(dice_set.name) or self._folder / f"{_PREFIX}{safe}{_SUFFIX}"
        partial = self._folder / ".partial"
        with partial.open("wb") as written:
            written.write(packed(dice_set))
            written.flush()
            os.fsync(written.fileno())
        partial.replace(file)
        return dice_set
