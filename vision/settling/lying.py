"""A die at rest, and how it came to be there."""

from dataclasses import dataclass
from enum import Enum, auto

from vision.dice import Box, Die
from vision.settling.motion import Plane


class Arrival(Enum):
    """How a die came to show its face. Moving it about afterwards changes nothing."""

    FOUND = auto()
    """It lay there when the camera began to look."""
    PLACED = auto()
    """It was turned, knocked over or misread among others: it may not have been thrown."""
    APPEARED = auto()
    """It was at rest when first seen, as from under a cup."""
    ROLLED = auto()
    """It was seen coming to rest by itself."""


@dataclass(frozen=True, slots=True)
class Lying:
    die: Die
    identity: int
    """Lasts through sorting and bumps. A throw gives a new one."""
    arrival: Arrival
    arrived_at: float
    """The time of the rest that first showed this face. Dice that land together share it."""
    moved_at: float

    @property
    def thrown(self) -> bool:
        return self.arrival in (Arrival.ROLLED, Arrival.APPEARED)


@dataclass(frozen=True, eq=False, slots=True)
class Sighting:
    """A die in this rest, before it is compared with what lay there."""

    die: Die
    look: Plane
    """The very same array for as long as the die does not move."""
    arrival: Arrival
    """What its own track suggests."""


@dataclass(eq=False)
class Known:
    """A die from an earlier rest."""

    lying: Lying
    look: Plane
    missing_since: float | None = None
    lifted: bool = False
    """Its place was empty or hidden for a while."""
    bare_since: float | None = None
    taken_away: bool = False
    """Its place was seen empty, with no hand near."""

    @property
    def box(self) -> Box:
        return self.lying.die.box
