"""The folder that holds a table's dice sets, and those that were deleted."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from filelock import FileLock

from dicekeeper.system.files import NamedFiles, write_atomically
from dicekeeper.vision.teaching.archive import MOST_BYTES, packed, unpacked
from dicekeeper.vision.teaching.dice_set import DiceSet
from dicekeeper.vision.teaching.errors import BadName, BadSet, NoSuchSet, NotSaved
from dicekeeper.vision.teaching.names import set_name

DELETED_SETS_KEPT = 20
# Windows has file names that it refuses, such as "con". With a prefix, no set's name is one.
_PREFIX, _SUFFIX = "set-", ".zip"
_DELETED_FILE = re.compile(rf"(\d{{1,19}})-{_PREFIX}(.+)\{_SUFFIX}")
_OPEN_SETS_KEPT = 4


@dataclass(frozen=True)
class DeletedSet:
    id: str
    """When it was deleted, in nanoseconds since 1970."""
    name: str
    file: Path

    @property
    def time(self) -> float:
        return int(self.id) / 1e9


class DiceSetStore:
    """A set is called what its file is called, so a copied file is a set of its own.

    Letter case does not tell two sets apart, as on most people's disks.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sets = NamedFiles(folder, _SUFFIX, _PREFIX)
        self._bin = folder / "deleted"
        self._opened: dict[Path, tuple[object, DiceSet | str]] = {}
        """What each file held when it was last read: a set, or what is wrong with it."""

    def names(self) -> list[str]:
        return sorted(map(self._name_of, self._files().values()), key=str.casefold)

    def find(self, name: str) -> str | None:
        """The name as the store spells it, if there is such a set."""
        file = self._file_of(name)
        return self._name_of(file) if file else None

    def __contains__(self, name: str) -> bool:
        return self._file_of(name) is not None

    def misnamed(self) -> list[Path]:
        """Files that are not used: their name is no set's name, or another file has it."""
        used = set(self._files().values())
        return [file for file in self._all_files() if file not in used]

    def open(self, name: str) -> DiceSet:
        """Quick while the file is unchanged."""
        file = self._existing(name)
        try:
            stamp = _stamp(file)
            known_stamp, content = self._opened.get(file, (None, ""))
            if stamp != known_stamp:
                try:
                    content = _read(file, self._name_of(file))
                except BadSet as error:
                    content = str(error)
                self._remember(file, stamp, content)
        except OSError as error:
            raise BadSet(f"{file} cannot be opened: {error.strerror}.") from error
        if isinstance(content, str):
            raise BadSet(content)
        return content

    def add(self, dice_set: DiceSet) -> DiceSet:
        """Teaches these examples to the set of that name. A picture takes its new face."""
        return self.change(dice_set.name, lambda known: known.with_examples(dice_set.examples))

    def merge(self, dice_set: DiceSet) -> DiceSet:
        """The set of that name gains the pictures that it lacks, and keeps its own faces."""
        return self.change(dice_set.name, lambda known: known.merged(dice_set.examples))

    def remove_examples(self, name: str, ids: Iterable[str]) -> DiceSet:
        self._existing(name)
        return self.change(name, lambda known: known.without(ids))

    def change(self, name: str, edit: Callable[[DiceSet], DiceSet]) -> DiceSet:
        """A set that is not there yet starts empty."""
        with self._changing():
            return self._save(edit(self.open(name) if name in self else DiceSet(set_name(name))))

    def replace(self, dice_set: DiceSet) -> DiceSet:
        """The set that had this name is kept among the deleted ones."""
        with self._changing():
            name = self.find(dice_set.name) or set_name(dice_set.name)
            if file := self._file_of(name):
                self._move_to_bin(file)
            return self._save(replace(dice_set, name=name))

    def delete(self, name: str) -> None:
        """`restore` brings it back."""
        with self._changing():
            self._move_to_bin(self._existing(name))

    def deleted(self) -> list[DeletedSet]:
        """The latest first."""
        found = []
        for file in self._bin.glob(f"*{_SUFFIX}"):
            with suppress(BadName):
                if match := _DELETED_FILE.fullmatch(file.name):
                    found.append(DeletedSet(match[1], set_name(unquote(match[2])), file))
        return sorted(found, key=lambda each: -int(each.id))

    def restore(self, deleted_id: str) -> str:
        """Gives its name. If another set has that name by now, the two are merged."""
        with self._changing():
            deleted = next((each for each in self.deleted() if each.id == deleted_id), None)
            if deleted is None:
                raise NoSuchSet("That dice set is not among the deleted ones.")
            if deleted.name not in self:
                deleted.file.rename(self._sets.path(deleted.name))
                return deleted.name
            examples = _read(deleted.file, deleted.name).examples
            merged = self._save(self.open(deleted.name).merged(examples))
            deleted.file.unlink()
            return merged.name

    def _all_files(self) -> list[Path]:
        return [file for file in self._sets.paths() if file.is_file()]

    def _name_of(self, file: Path) -> str:
        return set_name(self._sets.name_of(file))

    def _files(self) -> dict[str, Path]:
        """By name, in folded case. Of two files with one name, the first in order is used."""
        files: dict[str, Path] = {}
        for file in self._all_files():
            with suppress(BadName):
                files.setdefault(self._name_of(file).casefold(), file)
        return files

    def _file_of(self, name: str) -> Path | None:
        try:
            return self._files().get(set_name(name).casefold())
        except BadName:
            return None

    def _existing(self, name: str) -> Path:
        if file := self._file_of(name):
            return file
        others = f"There are: {', '.join(self.names())}." if self.names() else "None is taught yet."
        unused = "".join(f" {file} is not used: rename it." for file in self.misnamed())
        raise NoSuchSet(f"There is no dice set called “{name}”. {others}{unused}")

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
        file = self._file_of(dice_set.name) or self._sets.path(dice_set.name)
        write_atomically(file, packed(dice_set))
        self._remember(file, _stamp(file), dice_set)
        return dice_set

    def _move_to_bin(self, file: Path) -> None:
        self._bin.mkdir(exist_ok=True)
        earlier = self.deleted()
        # A clock may tick slowly or be set back, and the order must hold all the same.
        moment = max([time.time_ns(), *(int(each.id) + 1 for each in earlier)])
        file.rename(self._bin / f"{moment}-{self._sets.file_name(self._name_of(file))}")
        for oldest in earlier[DELETED_SETS_KEPT - 1 :]:
            oldest.file.unlink()

    def _remember(self, file: Path, stamp: object, content: DiceSet | str) -> None:
        # A new dictionary each time, as other threads read it with no lock.
        others = [each for each in self._opened.items() if each[0] != file]
        self._opened = dict([*others, (file, (stamp, content))][-_OPEN_SETS_KEPT:])


def _stamp(file: Path) -> object:
    details = file.stat()
    return details.st_ino, details.st_size, details.st_mtime_ns


def _read(file: Path, name: str) -> DiceSet:
    with file.open("rb") as opened:
        return replace(unpacked(opened.read(MOST_BYTES + 1), str(file)), name=name)
