"""Which dice are new since the last rest? The others only stayed, were bumped or were sorted."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count

from vision.dice import Box, Die
from vision.settling.areas import apart, shifted

IN_PLACE, SHIFTED, NUDGED = 0.2, 0.35, 0.9
"""How far a die may lie from where it was, in its own widths."""
LIFTED_AFTER = 0.25
"""Seconds for which a die's place was empty or hidden."""


class Arrival(Enum):
    """How a die came to show its face. Moving it about afterwards changes nothing."""

    FOUND = auto()
    """It lay there when the camera began to look."""
    PLACED = auto()
    """One die among others was turned, knocked over or misread: it may not have been thrown."""
    APPEARED = auto()
    """It was at rest when first seen, as from under a cup."""
    ROLLED = auto()
    """It was seen coming to rest by itself."""


@dataclass(frozen=True, slots=True)
class Sighting:
    die: Die
    track: object
    """The same for as long as the die does not move."""
    arrival: Arrival
    """What its own track suggests, before it is compared with what lay there."""


@dataclass(frozen=True, slots=True)
class Lying:
    die: Die
    identity: int
    """Lasts through sorting and bumps. A throw gives a new one."""
    arrival: Arrival
    arrived_in: int
    """The number of the rest that first showed this face. Dice that land together share it."""
    moved_in: int

    @property
    def thrown(self) -> bool:
        return self.arrival in (Arrival.ROLLED, Arrival.APPEARED)


@dataclass(eq=False)
class _Known:
    lying: Lying
    track: object
    missing_since: float | None = None
    lifted: bool = False

    @property
    def box(self) -> Box:
        return self.lying.die.box


_identities = count()
_rests = count(1)


class Arrivals:
    """The dice of one area, with those that are hidden or in someone's hand just now."""

    def __init__(self) -> None:
        self._known: list[_Known] = []

    def watch(self, boxes: Sequence[Box], time: float) -> None:
        """Between rests: notices which dice leave their places."""
        for known in self._known:
            if any(apart(box, known.box) < NUDGED * 0.75 for box in boxes):
                known.missing_since = None
            elif known.missing_since is None:
                known.missing_since = time
            elif time - known.missing_since >= LIFTED_AFTER:
                known.lifted = True

    def rest(
        self, sightings: Sequence[Sighting], hidden: Callable[[Box], bool] = lambda place: False
    ) -> tuple[Lying, ...]:
        number = next(_rests)
        pairing = _Pairing(sightings, self._known)
        new = pairing.new_arrivals()
        now = []
        for sighting in sightings:
            if sighting in new:
                lying = Lying(sighting.die, next(_identities), new[sighting], number, number)
            else:
                lying = pairing.same[sighting].lying
                moved = apart(lying.die.box, sighting.die.box) > NUDGED
                lying = replace(
                    lying, die=sighting.die, moved_in=number if moved else lying.moved_in
                )
            now.append(_Known(lying, sighting.track))
        # Whatever was in the hand has now been thrown, unless the hand is merely over it.
        away = [known for known in pairing.gone if not new or hidden(known.box)]
        self._known = now + away
        return tuple(known.lying for known in now)


class _Pairing:
    """Explains as many dice as it can without a throw, trying the plainest explanation first."""

    def __init__(self, sightings: Iterable[Sighting], known: Iterable[_Known]) -> None:
        self.loose = list(sightings)
        self.gone = list(known)
        self.same: dict[Sighting, _Known] = {}

    def new_arrivals(self) -> dict[Sighting, Arrival]:
        self._accept(self._pairs(lambda now, known: now.track is known.track))
        self._accept(self._in_place())
        self._accept(self._shifted_together())
        self._accept(self._nudged())
        if knocked_over := self._knocked_over():
            return knocked_over
        sorted_about = self._pairs(_same_face, then=_may_be_same_face)
        turned = len(self.loose) - len(sorted_about)
        rolled = sum(now.arrival is Arrival.ROLLED for now in self.loose)
        if rolled and (turned or 2 * rolled >= len(self.loose)):
            return self._all_loose(Arrival.ROLLED)
        from_a_cup = len(self.loose) > 2 and all(known.lifted for known in self.gone)
        if turned > 1 or (turned and (from_a_cup or not self.gone)):
            return self._all_loose(Arrival.APPEARED)
        self._accept(sorted_about)
        return self._all_loose(Arrival.PLACED)

    def _in_place(self) -> dict[Sighting, _Known]:
        """Back from under a hand, a blur or the dark."""
        pairs = self._within(IN_PLACE)
        others = [now for now in self.loose if now not in pairs and now.arrival is Arrival.ROLLED]
        if len(others) < max(2, len(pairs) + 1):
            return pairs
        # In the midst of a throw, one die can land where another lay, and with its face.
        return {
            now: known
            for now, known in pairs.items()
            if not (now.arrival is Arrival.ROLLED and known.lifted)
        }

    def _shifted_together(self) -> dict[Sighting, _Known]:
        """The camera or the tray was pushed."""
        enough = max(3, math.ceil(0.8 * len(self.loose)))
        for now in self.loose[:2] if len(self.loose) >= enough else ():
            for known in (each for each in self.gone if _may_be_same_face(now, each)):
                (x, y), (old_x, old_y) = now.die.box.centre, known.box.centre
                if len(pairs := self._within(SHIFTED, x - old_x, y - old_y)) >= enough:
                    return pairs
        return {}

    def _nudged(self) -> dict[Sighting, _Known]:
        """The table was bumped, or thrown dice ran into some that lay there."""
        pairs = self._within(NUDGED)
        if len(pairs) == len(self.loose):
            return pairs
        lifted_any = any(known.lifted for known in self.gone)
        if lifted_any or len(pairs) == len(self.loose) - 1:
            return {now: known for now, known in pairs.items() if not known.lifted}
        return {}

    def _knocked_over(self) -> dict[Sighting, Arrival]:
        """A new face on a die that never left its place: a bump, a finger or a misreading."""
        if len(self.loose) != 1:
            return {}
        (now,) = self.loose
        for known in self.gone:
            if apart(now.die.box, known.box) < (IN_PLACE if known.lifted else NUDGED):
                self.gone.remove(known)
                return self._all_loose(Arrival.PLACED)
        return {}

    def _within(self, reach: float, across: float = 0, down: float = 0) -> dict[Sighting, _Known]:
        def near(now: Sighting, known: _Known) -> bool:
            place = shifted(known.box, across, down)
            return apart(now.die.box, place) < reach and _may_be_same_face(now, known)

        return self._pairs(near)

    def _pairs(
        self,
        fits: Callable[[Sighting, _Known], bool],
        then: Callable[[Sighting, _Known], bool] | None = None,
    ) -> dict[Sighting, _Known]:
        """Each loose die with the nearest known one that fits."""
        pairs: dict[Sighting, _Known] = {}
        for test in (fits, then) if then else (fits,):
            fitting = [
                (now, known) for now in self.loose for known in self.gone if test(now, known)
            ]
            for now, known in sorted(fitting, key=lambda pair: apart(pair[0].die.box, pair[1].box)):
                if now not in pairs and known not in pairs.values():
                    pairs[now] = known
        return pairs

    def _accept(self, pairs: dict[Sighting, _Known]) -> None:
        self.same |= pairs
        self.loose = [now for now in self.loose if now not in pairs]
        self.gone = [known for known in self.gone if known not in pairs.values()]

    def _all_loose(self, arrival: Arrival) -> dict[Sighting, Arrival]:
        return {now: now.arrival if now.arrival is Arrival.FOUND else arrival for now in self.loose}


def _same_face(now: Sighting, known: _Known) -> bool:
    return now.die.face == known.lying.die.face


def _may_be_same_face(now: Sighting, known: _Known) -> bool:
    return _same_face(now, known) or not (now.die.sure and known.lying.die.sure)
