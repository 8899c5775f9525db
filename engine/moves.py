"""What players do. A game lists its own kinds of move as subclasses of `Move`."""

from typing import Any, Literal

from engine.data import Data, Whole, Word


class Move(Data):
    """A subclass fixes its type: `type: Literal["keep"] = "keep"`."""

    type: str
    player: Whole

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Override(Move):
    """The table's word beats the referee's. `total` names an adjustable gauge or a tracker."""

    type: Literal["override"] = "override"
    total: Word
    value: Whole
