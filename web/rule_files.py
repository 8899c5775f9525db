"""A game's rule data as the JSON file that its owner keeps, edits and passes on."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from engine.data import Data
from engine.json_text import parse_json
from engine.refusals import Malformed
from engine.text import Text
from table.refusals import TooLarge

RulesT = TypeVar("RulesT", bound=Data)


@dataclass(frozen=True)
class RuleFiles(Generic[RulesT]):
    kind: type[RulesT]
    most_kilobytes: int

    def read(self, data: bytes, what: Text) -> RulesT:
        if len(data) > self.most_kilobytes * 1024:
            raise TooLarge(
                Text(
                    "{what} is over {size} KB. Is it the right file?",
                    what=what,
                    size=self.most_kilobytes,
                )
            )
        return self.kind.parse(parse_json(data, what), what)

    def open(self, path: Path, what: Text) -> RulesT:
        try:
            with path.open("rb") as file:
                return self.read(file.read(self.most_kilobytes * 1024 + 1), what)
        except OSError as error:
            raise Malformed(
                Text("{file} cannot be read: {cause}.", file=what, cause=str(error.strerror))
            ) from error


def as_file(rules: Data) -> bytes:
    return json.dumps(rules.as_json(), indent=2, ensure_ascii=False).encode() + b"\n"
