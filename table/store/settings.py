"""What the table remembers between runs: one small JSON file for each part."""

from pathlib import Path
from typing import ClassVar, TypeVar

from dicekeeper.engine.data import Versioned, as_json_file, parse_json
from dicekeeper.engine.text import verbatim
from dicekeeper.system.files import NamedFiles
from dicekeeper.table.refusals import StoreFault, cannot_read, writing


class Section(Versioned):
    """One part's settings. Every field has a default."""

    name: ClassVar[str]


SectionT = TypeVar("SectionT", bound=Section)


class Settings:
    def __init__(self, folder: Path) -> None:
        self._files = NamedFiles(folder, ".json")

    def load(self, kind: type[SectionT]) -> SectionT:
        what = verbatim(str(self._files.path(kind.name)))
        try:
            stored = self._files.read(kind.name)
        except FileNotFoundError:
            return kind()
        except OSError as error:
            raise StoreFault(cannot_read(what, error)) from error
        return kind.parse(parse_json(stored, what), what)

    def save(self, section: Section) -> None:
        with writing(self._files.path(section.name)):
            self._files.write(section.name, as_json_file(section))
