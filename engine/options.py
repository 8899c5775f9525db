"""Switches chosen at the table. The set-up screen is drawn from their descriptions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from dicekeeper.engine.data import Data
from dicekeeper.engine.text import Text


@dataclass(frozen=True, eq=False)
class Option:
    """Describes a field: `bank_cap: Annotated[bool, Option(Text("Cap the bank"))] = True`.

    A `bool` is drawn as a switch, a field with `choices` as a menu, and an `int` or `str` as a box.
    """

    label: Text
    choices: Mapping[str, Text] = field(default_factory=dict)
    ruling: str | None = None
    prominent: bool = False
    """Asked on the set-up screen itself, instead of under its house rules."""


class Options(Data):
    @classmethod
    def described(cls) -> Iterator[tuple[str, Option, object]]:
        """The name, description and default of each option that the set-up screen offers."""
        for name, details in cls.model_fields.items():
            for note in details.metadata:
                if isinstance(note, Option):
                    yield name, note, details.get_default(call_default_factory=True)
