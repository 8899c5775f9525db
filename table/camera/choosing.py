"""Which of the dice in a zone make up the roll that the game asks for?"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from engine.rolls import ExpectedRoll
from vision.settling import Arrival, Lying, Throw

ONE_THROW = 3.0
"""Seconds between two landings, up to which they are handfuls of one throw."""
ONE_BY_ONE = 0.5
"""Seconds. Dice that each come this long after the last are more likely being sorted."""
MOVED_ALONG = 1.0

Dice: TypeAlias = tuple[Lying, ...]


class Doubt(StrEnum):
    """Why dice that were read well, and are as many as they should be, still need a tap."""

    UNSEEN = "unseen"
    PIECEMEAL = "piecemeal"
    SAME = "same"
    EARLY = "early"
    UNDONE = "undone"
    WHOSE = "whose"
    STRAYED = "strayed"


class Choice(NamedTuple):
    dice: Dice
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Scene:
    """A throw without its tracker dice, and what else the camera knows of the table."""

    throw: Throw
    own: Dice = ()
    """What still lies of this player's last roll, in any zone."""
    strangers: Dice = ()
    """Dice in the zone that were never seen as part of a roll, nor beside one."""
    cup: bool = False


def dice_for(expected: ExpectedRoll, scene: Scene) -> Choice | None:
    """The likeliest dice, even if their count is wrong. None if this was no throw at all."""
    throw = scene.throw
    latest = _latest(throw.fresh)
    rolled = tuple(each for each in latest if each.arrival is Arrival.ROLLED)
    thrown = tuple(each for each in latest if each.thrown)
    if expected.again:
        choices = _after_a_reroll(scene, latest)
    elif thrown:
        choices = _of_a_roll(throw, latest, thrown)
        if expected.count == len(rolled):
            choices.insert(0, Choice(rolled))
        if _one_by_one(thrown):
            choices = [Choice(each.dice, Doubt.PIECEMEAL) for each in choices]
    else:
        return None
    fitting = next((each for each in choices if expected.count in (None, len(each.dice))), None)
    if rolled or (scene.cup and thrown and fitting):
        return fitting or choices[0]
    # Dice that nobody saw rolling were more likely bought, gathered or set down.
    if fitting:
        return Choice(fitting.dice, Doubt.UNSEEN)
    return choices[0] if scene.cup and 2 * len(thrown) > (expected.count or 0) else None


def _of_a_roll(throw: Throw, latest: Dice, thrown: Dice) -> list[Choice]:
    if not throw.final:
        return [Choice(thrown)]
    # A die that lands near the hand, showing a face that was picked up, passes for sorted. So does
    # an old die that was knocked while a thrown one rolled away, and only the player can tell.
    since = latest[0].arrived_at - MOVED_ALONG
    moved = tuple(
        each
        for each in throw.dice
        if each not in throw.fresh and each.moved_at >= since and each.moved_at > each.arrived_at
    )
    return [
        Choice(thrown),
        Choice(latest),
        Choice(latest + moved, Doubt.PIECEMEAL),
        Choice(tuple(each for each in throw.fresh if each.thrown), Doubt.PIECEMEAL),
    ]


def _after_a_reroll(scene: Scene, latest: Dice) -> list[Choice]:
    fresh = scene.throw.fresh
    known = {each.identity for each in fresh}
    kept = tuple(each for each in scene.own if each.identity not in known)
    # A first roll that was entered by hand is not known die by die, and a kept die can lose its
    # identity in being sorted. Either way its face is held to what was rolled.
    others = tuple(each for each in scene.strangers if each.identity not in known)
    with_others, without = Choice(fresh + kept + others), Choice(fresh + kept)
    if kept:
        return [without, Choice(latest + kept), with_others]
    return [with_others, without, Choice(latest + others)]


def _one_by_one(dice: Dice) -> bool:
    gaps = [later.arrived_at - first.arrived_at for first, later in itertools.pairwise(dice)]
    return bool(gaps) and min(gaps) > ONE_BY_ONE


def _latest(fresh: Sequence[Lying]) -> Dice:
    """Oldest first."""
    latest: list[Lying] = []
    for each in sorted(fresh, key=lambda each: each.arrived_at):
        if latest and each.arrived_at - latest[-1].arrived_at > ONE_THROW:
            latest.clear()
        latest.append(each)
    return tuple(latest)
