"""Who wants odds, and what the table's dice bear."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.data import Data, Whole, plain_word
from engine.dice_fights.state import Face
from engine.dice_fights.tactics.odds import Aim
from engine.text import Text
from table.store.settings import Section

SIDES = 6

TypedAim = Annotated[Aim, BeforeValidator(plain_word)]
SideCount = Annotated[Whole, Field(ge=1, le=SIDES - 2)]


class SideCounts(Data):
    sword: SideCount
    shield: SideCount
    bag: SideCount

    @model_validator(mode="after")
    def _make_a_cube(self) -> Self:
        if len(self.sides) != SIDES:
            raise ValueError(Text("the three must add up to 6"))
        return self

    @property
    def sides(self) -> tuple[Face, ...]:
        return tuple(face for face in Face for _ in range(getattr(self, face)))


class Faces(Data):
    die: SideCounts
    box: SideCounts

    @property
    def as_rules(self) -> dict[str, tuple[Face, ...]]:
        return {"die_sides": self.die.sides, "box_sides": self.box.sides}


class OddsSettings(Section):
    name = "odds"
    aims: dict[str, TypedAim] = Field(default_factory=dict)
    """By player's name. Those who are not here are shown no odds."""
    faces: Faces | None = None
    """What the table's dice bear, where that is not what the game assumes."""
