"""The parts that the API's request bodies have in common."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.data import Data, Whole, Word, plain_word
from engine.rolls import ExpectedRoll, Rolled
from engine.text import Text

MOST_DICE = 500


class Seen(Data):
    """A request may name the version that its sender saw."""

    version: Whole | None = None


class GivenDie(Data):
    face: Annotated[Word, Field(min_length=1, max_length=80)]
    kind: Word | None = None
    large: bool = False

    def rolled(self, expected: ExpectedRoll) -> Rolled:
        return Rolled(self.face, self.kind or expected.kind_showing(self.face, "d6"), self.large)


def _bare_face(value: object) -> object:
    return value if isinstance(value, Mapping) else {"face": value}


GivenDice = Annotated[
    tuple[Annotated[GivenDie, BeforeValidator(_bare_face)], ...], Field(max_length=MOST_DICE)
]


def split_version(body: object) -> tuple[object, int | None]:
    """Takes the version out of a move, which has no such field."""
    if not isinstance(body, Mapping):
        return body, None
    seen = {key: value for key, value in body.items() if plain_word(key) == "version"}
    move = {key: value for key, value in body.items() if key not in seen}
    return move, Seen.parse(seen, Text("The request")).version
