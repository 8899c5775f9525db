"""Which real dice a formula needs next, and whether a throw is exactly those.

Look-alike dice that mean different things, as in `1d6-1d6`, cannot be told apart on the table.
So a formula may take several throws, and each has one meaning for each kind of die.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.free_roll.dice import SYMBOLS
from engine.free_roll.formula import Formula, Pool
from engine.free_roll.state import Thrown
from engine.refusals import IllegalMove
from engine.rolls import Handful, Rolled, wrong_count
from engine.text import Text


class Due(NamedTuple):
    place: int
    pool: Pool
    dice: int


def due(formula: Formula, thrown: Thrown) -> tuple[Due, ...]:
    """Empty once the formula has all its dice."""
    chosen: list[Due] = []
    for place, (pool, faces) in enumerate(zip(formula.pools, thrown, strict=True)):
        rivals = (each.pool for each in chosen if each.pool.die.kind == pool.die.kind)
        if (dice := pool.still_to_throw(faces)) and all(_alike(pool, rival) for rival in rivals):
            chosen.append(Due(place, pool, dice))
    return tuple(chosen)


def kinds_of(wanted: Sequence[Due]) -> list[str]:
    return [each.pool.die.kind for each in wanted for _ in range(each.dice)]


def spelled(kinds: Sequence[str]) -> str:
    return " + ".join(f"{count}{kind}" for kind, count in Counter(kinds).items())


def handfuls(wanted: Sequence[Due]) -> tuple[Handful, ...]:
    """None for a taught symbol: the other faces of its dice are unknown, so any are read."""
    if any(each.pool.symbol not in (None, *SYMBOLS) for each in wanted):
        return ()
    return tuple(_handful(each) for each in wanted)


def with_throw(wanted: Sequence[Due], thrown: Thrown, dice: Sequence[Rolled]) -> Thrown:
    kinds = kinds_of(wanted)
    if len(dice) != len(kinds):
        raise IllegalMove(wrong_count(len(kinds), len(dice)))
    if sorted(die.kind for die in dice) != sorted(kinds):
        given = spelled([die.kind for die in dice])
        raise IllegalMove(
            Text("This roll needs {dice}, not {given}.", dice=spelled(kinds), given=given)
        )
    left, grown = list(dice), list(thrown)
    for each in wanted:
        for die in [die for die in left if die.kind == each.pool.die.kind][: each.dice]:
            left.remove(die)
            face = _handful(each).counts_as(die.face) if handfuls([each]) else die.face
            grown[each.place] += (face,)
    return tuple(grown)


def _handful(wanted: Due) -> Handful:
    die = wanted.pool.die
    if wanted.pool.symbol:
        return Handful(wanted.dice, die.kind, SYMBOLS)
    return Handful(wanted.dice, die.kind, die.faces, {"0": "10"} if die.kind == "d10" else {})


def _alike(one: Pool, other: Pool) -> bool:
    """Whether it makes no difference which of the two a die is thrown for."""
    selective = one.drops_lowest or one.drops_highest or one.die.throws > 1
    return not selective and replace(one, count=other.count) == other
