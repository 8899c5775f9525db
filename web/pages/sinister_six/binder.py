"""The sheets that an owner has entered: one JSON file each, in the data folder."""

import threading
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from secrets import token_hex

from engine.record import MAX_NAME_LENGTH
from engine.refusals import Malformed
from engine.sinister_six.practice_sheet import PRACTICE_SHEET
from engine.sinister_six.sheet import Sheet
from engine.text import Text, verbatim
from table.files import cannot_write, write_atomically
from table.refusals import NotFound, TooLarge
from web.rule_files import RuleFiles, as_file

PRACTICE = "practice"
MOST_SHEETS = 100
SHEET_FILES = RuleFiles(Sheet, most_kilobytes=64)

_changing = threading.Lock()


@dataclass(frozen=True)
class Entry:
    """A file in the binder: a sheet, or what is wrong with it."""

    id: str
    sheet: Sheet | None = None
    problem: Text | None = None


class Binder:
    """An id is only ever matched against the files that exist, and never made into a path."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def entries(self) -> list[Entry]:
        entries = (_entry(path) for path in self._files().values())
        return sorted(entries, key=lambda each: each.sheet.name.casefold() if each.sheet else "")

    def open(self, sheet_id: str) -> Sheet:
        if sheet_id == PRACTICE:
            return Sheet.model_validate(PRACTICE_SHEET)
        return _read(self._file(sheet_id))

    def add(self, sheet: Sheet) -> Entry:
        with _changing:
            if len(self._files()) >= MOST_SHEETS:
                raise TooLarge(
                    Text("There are {limit} sheets. Delete one first.", limit=MOST_SHEETS)
                )
            return self._write(self._folder / f"{token_hex(4)}.json", sheet)

    def replace(self, sheet_id: str, sheet: Sheet) -> Entry:
        with _changing:
            return self._write(self._file(sheet_id), sheet)

    def delete(self, sheet_id: str) -> None:
        path = self._file(sheet_id)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from error

    def _write(self, path: Path, sheet: Sheet) -> Entry:
        taken = {each.sheet.name for each in self.entries() if each.sheet and each.id != path.stem}
        numbered = (f"{sheet.name[: MAX_NAME_LENGTH - 4].rstrip()} {n}" for n in count(2))
        name = (
            sheet.name if sheet.name not in taken else next(n for n in numbered if n not in taken)
        )
        saved = sheet.model_copy(update={"name": name})
        write_atomically(path, as_file(saved))
        return Entry(path.stem, saved)

    def _files(self) -> dict[str, Path]:
        found = (path for path in self._folder.glob("[!.]*") if path.suffix.lower() == ".json")
        return {path.stem: path for path in found}

    def _file(self, sheet_id: str) -> Path:
        if path := self._files().get(sheet_id):
            return path
        raise NotFound(Text("There is no such sheet. It may have been deleted."))


def _read(path: Path) -> Sheet:
    return SHEET_FILES.open(path, verbatim(path.name))


def _entry(path: Path) -> Entry:
    try:
        return Entry(path.stem, _read(path))
    except (Malformed, TooLarge) as refusal:
        return Entry(path.stem, problem=refusal.text)
