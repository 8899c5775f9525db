"""Explains as many dice as it can without a throw, trying the plainest explanation first."""

import math
from collections.abc import Callable, Iterable
from typing import TypeAlias

from vision.settling.areas import apart, shifted
from vision.settling.lying import Arrival, Known, Sighting
from vision.settling.tracks import alike

IN_PLACE, SHIFTED, NUDGED = 0.2, 0.35, 0.9
"""How far a die may lie from where it was, in its own widths."""

Pairs: TypeAlias = dict[Sighting, Known]
Test: TypeAlias = Callable[[Sighting, Known], bool]


class Pairing:
    """Each sighting ends in one of `same`, `turned` and `new`."""

    def __init__(self, sightings: Iterable[Sighting], known: Iterable[Known]) -> None:
        self._loose = list(sightings)
        self.gone = list(known)
        self.same: Pairs = {}
        self.same |= self._take(self._pairs(lambda now, known: now.look is known.look))
        self.same |= self._take(self._pairs(_untouched))
        self.same |= self._take(self._in_place())
        self.same |= self._take(self._shifted_together())
        self.same |= self._take(self._nudged())
        self.turned = self._take(self._knocked_over())
        arrival = self._how_the_rest_came()
        if arrival is Arrival.PLACED:
            self.same |= self._take(self._sorted_about())
        self.new = {
            now: now.arrival if now.arrival is Arrival.FOUND else arrival for now in self._loose
        }

    def _in_place(self) -> Pairs:
        """Back from under a hand, a blur or the dark."""
        pairs = self._within(IN_PLACE)
        others = [now for now in self._loose if now not in pairs and now.arrival is Arrival.ROLLED]
        if len(others) <= len(pairs):
            return pairs
        # In the midst of a throw, one die can land where another lay, and with its face.
        return {
            now: known
            for now, known in pairs.items()
            if not (known.taken_away or (now.arrival is Arrival.ROLLED and known.lifted))
        }

    def _shifted_together(self) -> Pairs:
        """The camera or the tray was pushed."""
        enough = max(3, math.ceil(0.8 * len(self._loose)))
        for now in self._loose[:2] if len(self._loose) >= enough else ():
            for known in (each for each in self.gone if _may_be_same_face(now, each)):
                (x, y), (old_x, old_y) = now.die.box.centre, known.box.centre
                if len(pairs := self._within(SHIFTED, x - old_x, y - old_y)) >= enough:
                    return pairs
        return {}

    def _nudged(self) -> Pairs:
        """The table was bumped, or thrown dice ran into some that lay there."""
        pairs = self._within(NUDGED)
        stayed = {now: known for now, known in pairs.items() if not known.lifted}
        if len(pairs) == len(self._loose):
            slid = all(now.arrival is not Arrival.ROLLED for now in pairs)
            return pairs if slid or len(pairs) > 2 else stayed
        lifted_any = any(known.lifted for known in self.gone)
        return stayed if lifted_any or len(pairs) == len(self._loose) - 1 else {}

    def _knocked_over(self) -> Pairs:
        """New faces on dice that never left their places: a bump, a finger or a misreading."""

        def stayed(now: Sighting, known: Known) -> bool:
            reach = NUDGED if len(self._loose) <= 2 and not known.lifted else IN_PLACE
            return apart(now.die.box, known.box) < reach

        pairs = self._pairs(stayed)
        return pairs if len(pairs) == len(self._loose) else {}

    def _how_the_rest_came(self) -> Arrival:
        changed = len(self._loose) - len(self._sorted_about())
        rolled = sum(now.arrival is Arrival.ROLLED for now in self._loose)
        if rolled and (changed or 2 * rolled >= len(self._loose)):
            return Arrival.ROLLED
        from_a_cup = len(self._loose) > 2 and all(known.lifted for known in self.gone)
        if changed > 1 or (changed and (from_a_cup or not self.gone)):
            return Arrival.APPEARED
        return Arrival.PLACED

    def _sorted_about(self) -> Pairs:
        return self._pairs(_same_face, _may_be_same_face)

    def _within(self, reach: float, across: float = 0, down: float = 0) -> Pairs:
        def near(now: Sighting, known: Known) -> bool:
            place = shifted(known.box, across, down)
            return apart(now.die.box, place) < reach and _may_be_same_face(now, known)

        return self._pairs(near)

    def _pairs(self, *tests: Test) -> Pairs:
        """Each loose die with the nearest known one that passes the earliest test."""
        pairs: Pairs = {}
        for test in tests:
            fitting = [(now, old) for now in self._loose for old in self.gone if test(now, old)]
            for now, known in sorted(fitting, key=lambda pair: apart(pair[0].die.box, pair[1].box)):
                if now not in pairs and known not in pairs.values():
                    pairs[now] = known
        return pairs

    def _take(self, pairs: Pairs) -> Pairs:
        self._loose = [now for now in self._loose if now not in pairs]
        self.gone = [known for known in self.gone if known not in pairs.values()]
        return pairs


def _untouched(now: Sighting, known: Known) -> bool:
    return apart(now.die.box, known.box) < IN_PLACE and alike(known.look, now.look)


def _same_face(now: Sighting, known: Known) -> bool:
    return now.die.face == known.lying.die.face


def _may_be_same_face(now: Sighting, known: Known) -> bool:
    return _same_face(now, known) or not (now.die.sure and known.lying.die.sure)
