"""What the table remembers between runs: one small JSON file for each part."""

import json
from pathlib import Path
from typing import ClassVar, TypeVar

from engine.data import Versioned
from engine.json_text import parse_json
from engine.text import Text, verbatim
from table.files import write_atomically
from table.refusals import StoreFault


class Section(Versioned):
    """One part's settings. Every field has a default."""

    name: ClassVar[str]


SectionT = TypeVar("SectionT", bound=Section)


class Settings:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, kind: type[SectionT]) -> SectionT:
        path = self._path(kind)
        try:
            stored = path.read_bytes()
        except FileNotFoundError:
            return kind()
        except OSError as error:
            raise StoreFault(
                Text("{file} cannot be read: {cause}.", file=str(path), cause=str(error.strerror))
            ) from error
        what = verbatim(str(path))
        return kind.parse(parse_json(stored, what), what)

    def save(self, section: Section) -> None:
        text = json.dumps(section.as_json(), indent=2, ensure_ascii=False) + "\n"
        write_atomically(self._path(type(section)), text.encode())

    def _path(self, kind: type[Section]) -> Path:
        return self._folder / f"{kind.name}.json"
