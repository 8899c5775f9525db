"""Which dice are new since the last rest? The others only stayed, were bumped or were sorted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from vision.dice import Box, Die
from vision.settling.areas import apart
from vision.settling.lying import Arrival, Known, Lying, Sighting
from vision.settling.pairing import NUDGED, Pairing

LIFTED_AFTER = 0.25
"""Seconds for which a die's place was empty or hidden."""

_identities = count(1)


def just_thrown(dice: Iterable[Die], time: float) -> tuple[Lying, ...]:
    """For dice with no past, as in a photo."""
    return tuple(Lying(die, next(_identities), Arrival.ROLLED, time, time) for die in dice)


class Arrivals:
    """The dice of one area, with those that are hidden or in someone's hand just now."""

    def __init__(self) -> None:
        self._known: list[Known] = []

    def watch(self, boxes: Sequence[Box], time: float, at_hand: Callable[[Box], bool]) -> None:
        """Between rests: notices which dice leave their places."""
        for known in self._known:
            if any(apart(box, known.box) < NUDGED * 0.75 for box in boxes):
                known.missing_since = known.bare_since = None
                continue
            known.missing_since = known.missing_since or time
            known.bare_since = None if at_hand(known.box) else known.bare_since or time
            known.lifted |= time - known.missing_since >= LIFTED_AFTER
            known.taken_away |= time - (known.bare_since or time) >= LIFTED_AFTER

    def rest(
        self, sightings: Sequence[Sighting], time: float, hidden: Callable[[Box], bool]
    ) -> tuple[Lying, ...]:
        pairing = Pairing(sightings, self._known)
        now = [Known(_lying(each, pairing, time), each.look) for each in sightings]
        thrown = any(known.lying.thrown and known.lying.arrived_at == time for known in now)
        # Whatever was in the hand has now been thrown, unless the hand is merely over it.
        away = [known for known in pairing.gone if not thrown or hidden(known.box)]
        self._known = now + away
        return tuple(known.lying for known in now)


def _lying(sighting: Sighting, pairing: Pairing, time: float) -> Lying:
    if sighting in pairing.new:
        return Lying(sighting.die, next(_identities), pairing.new[sighting], time, time)
    if sighting in pairing.turned:
        identity = pairing.turned[sighting].lying.identity
        return Lying(sighting.die, identity, Arrival.PLACED, time, time)
    before = pairing.same[sighting].lying
    moved = apart(before.die.box, sighting.die.box) > NUDGED
    return replace(before, die=sighting.die, moved_at=time if moved else before.moved_at)
