"""What players do. A game lists its own kinds of move as subclasses of `Move`."""

from collections.abc import Mapping
from typing import Any, Literal

from dicekeeper.engine.data import Data, Whole, Word, quoted
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.text import Text


class Move(Data):
    """A subclass fixes its type: `type: Literal["keep"] = "keep"`."""

    type: str
    player: Whole

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Override(Move):
    """Sets a total by hand. `total` names an adjustable gauge or a tracker."""

    type: Literal["override"] = "override"
    total: Word
    value: Whole

    def check_within(self, allowed: Mapping[str, range], labels: Mapping[str, Text]) -> None:
        if self.total not in allowed:
            raise IllegalMove(
                Text(
                    "There is no total called “{total}”. Use one of: {totals}.",
                    total=quoted(self.total),
                    totals=tuple(allowed),
                )
            )
        if self.value not in (values := allowed[self.total]):
            raise IllegalMove(
                Text(
                    "{total} must be between {lowest} and {highest}.",
                    total=labels[self.total],
                    lowest=values[0],
                    highest=values[-1],
                )
            )
