"""Which real dice a formula needs next, and whether a throw is exactly those.

Dice that look alike and mean different things, as in `1d6-1d6`, cannot be told apart on the table.
So a formula may take several throws, and each has one meaning for each kind of die.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicekeeper.engine.free_roll.notation.formula import SYMBOLS, Formula, Pool
from dicekeeper.engine.free_roll.state import Thrown
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.rolls import TENS, TENS_DIE, Handful, Rolled, wrong_count
from dicekeeper.engine.text import Text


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


def tens_due(wanted: Sequence[Due], thrown: Thrown) -> Due | None:
    """The d100 whose tens come next."""
    percentiles = (each for each in wanted if each.pool.die.throws == 2)
    return next((each for each in percentiles if len(thrown[each.place]) % 2 == 0), None)


def with_a_tens_die(wanted: Sequence[Due], thrown: Thrown) -> tuple[tuple[Handful, ...], ...]:
    """The other ways to throw a d100's tens: on a tens die with the units' d10, or alone."""
    if (due := tens_due(wanted, thrown)) is None:
        return ()
    tens, usual, place = Handful(1, TENS_DIE, TENS), handfuls(wanted), wanted.index(due)
    return (*usual[:place], tens, *usual[place:]), (*usual[:place], tens, *usual[place + 1 :])


def with_throw(wanted: Sequence[Due], thrown: Thrown, dice: Sequence[Rolled]) -> Thrown:
    tens = next((die for die in dice if die.kind == TENS_DIE), None)
    if tens and (due := tens_due(wanted, thrown)):
        return _with_tens(wanted, thrown, dice, due, tens)
    return _with_dice(wanted, thrown, dice)


def _with_tens(
    wanted: Sequence[Due], thrown: Thrown, dice: Sequence[Rolled], due: Due, tens: Rolled
) -> Thrown:
    """A tens die is kept as the d10 that it replaces."""
    others = list(dice)
    others.remove(tens)
    face = Handful(1, TENS_DIE, TENS).counts_as(tens.face)
    grown = list(thrown)
    grown[due.place] += (str(int(face) // 10 or 10),)
    with_units = any(die.kind == "d10" for die in others)
    rest = [each for each in wanted if with_units or each is not due]
    if len(others) != len(kinds_of(rest)):
        raise IllegalMove(wrong_count(len(kinds_of(wanted)) + 1, len(dice)))
    return _with_dice(rest, tuple(grown), others)


def _with_dice(wanted: Sequence[Due], thrown: Thrown, dice: Sequence[Rolled]) -> Thrown:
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
    return Handful(wanted.dice, die.kind, die.faces, die.stand_ins)


def _alike(one: Pool, other: Pool) -> bool:
    """Whether it makes no difference which of the two a die is thrown for."""
    selective = one.drops_lowest or one.drops_highest or one.die.throws > 1
    return not selective and replace(one, count=other.count) == other
