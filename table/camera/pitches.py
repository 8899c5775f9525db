"""One zone in play: the throw that lies there, and all that has been said about it."""

from dataclasses import dataclass, field, replace
from itertools import count

from engine.rolls import ExpectedRoll
from engine.text import Text
from table.camera.choosing import Doubt
from table.camera.proposals import Proposal
from table.camera.zones import Zone
from vision.settling import Lying, Rest, Throw, Throws

_numbers = count(1)


def same_ask(one: ExpectedRoll, other: ExpectedRoll) -> bool:
    """Whether the game can take it yet makes no difference."""
    return replace(one, early=other.early, closes=other.closes) == other


@dataclass
class Case:
    """It begins afresh whenever more dice land."""

    number: int = field(default_factory=lambda: next(_numbers))
    told: dict[int, str | None] = field(default_factory=dict)
    doubt: Doubt | None = None
    vouched_for: bool = False
    """Someone has said that this was a throw."""
    thrower: int | None = None
    proposal: Proposal | None = None
    rivals: tuple[int, ...] = ()
    """In a shared tray, the others whose roll it could be."""
    refusal: Text | None = None


class Pitch:
    def __init__(self, zone: Zone) -> None:
        self.zone = zone
        self.case = Case()
        self.rest: Rest | None = None
        self.muted = False
        self._throws = Throws()

    @property
    def throw(self) -> Throw | None:
        return self._throws.pending

    @property
    def dice(self) -> tuple[Lying, ...]:
        return self.rest.dice if self.rest else ()

    def see(self, rest: Rest) -> None:
        before, self.rest = self.throw, rest
        self._throws.see(rest)
        if self.throw and (before is None or before.landed_at != self.throw.landed_at):
            landed_at, told = self.throw.landed_at, self.case.told
            unturned = {each.identity for each in rest.dice if each.arrived_at < landed_at}
            self.case = Case(told={n: face for n, face in told.items() if n in unturned})
            if self.muted:
                self.close()

    def stop_waiting(self) -> None:
        """No more frames are coming, so what has been seen of the throw is all there is."""
        if self.throw and not self.throw.final:
            self._throws.reopen(self.throw)

    def close(self) -> None:
        self._throws.close()
        self.case = Case()

    def reopen(self, throw: Throw, case: Case) -> None:
        self._throws.reopen(throw)
        self.case = case
