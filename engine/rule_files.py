"""What a game says about the rule data that its owners keep in files, such as packs or sheets."""

from collections.abc import Collection, Mapping
from typing import ClassVar, Generic, TypeVar

from engine.data import Data

RulesT = TypeVar("RulesT", bound=Data)


class RuleFiles(Generic[RulesT]):
    """A game subclasses this, and the table's one store does all the reading and writing."""

    rules_type: type[RulesT]
    folder: ClassVar[str]
    """Inside the data folder."""
    most_kilobytes: ClassVar[int]
    most_files: ClassVar[int] = 100
    built_in: ClassVar[Mapping[str, object]] = {}
    """By name. An owner's file of the same name replaces it."""

    def check(self, name: str, rules: RulesT) -> None:
        """Raises `Malformed` if this data cannot be used under this name."""

    def told_apart(self, rules: RulesT, others: Collection[RulesT]) -> RulesT:
        """The data as it is saved, changed if players could mistake it for one of `others`."""
        return rules

    def with_learned(self, stored: RulesT, before: RulesT, after: RulesT) -> RulesT:
        """The stored data, with the change that a move has made to `Game.rules_after`."""
        return stored
