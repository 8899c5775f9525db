"""What thrown dice come to, and the sum that shows why."""

from collections import Counter
from collections.abc import Sequence

from dicekeeper.engine.free_roll.notation.formula import Formula, Pool, number_on, percentile
from dicekeeper.engine.free_roll.state import Counted, Result, Thrown
from dicekeeper.engine.rolls import TENS, TENS_DIE, Rolled, numbered


def free_result(dice: Sequence[Rolled]) -> Result:
    counted = _with_a_d100([Counted(die.face, die.kind) for die in dice])
    numbers = [number for die in counted if (number := number_on(die.face)) is not None]
    return Result(tuple(counted), sum(numbers) if numbers else None)


def _with_a_d100(dice: list[Counted]) -> list[Counted]:
    """One tens die and one d10 are a d100. Among more of them, nothing says which are a pair."""
    tens = [die for die in dice if die.kind == TENS_DIE and die.face in TENS]
    units = [die for die in dice if die.kind == "d10" and die.face in ("0", *numbered(10))]
    if len(tens) != 1 or len(units) != 1:
        return dice
    d100 = Counted(str(percentile(int(tens[0].face), int(units[0].face))), "d100")
    return [d100 if die is tens[0] else die for die in dice if die is not units[0]]


def result(formula: Formula, thrown: Thrown) -> Result:
    dice: list[Counted] = []
    total = formula.modifier
    for pool, faces in zip(formula.pools, thrown, strict=True):
        judged = _judged(pool, faces)
        dice += judged
        total += pool.factor * _worth(pool, judged)
    passed = formula.target.met_by(total) if formula.target else None
    return Result(tuple(dice), total, str(formula), passed)


def working(formula: Formula, thrown: Thrown) -> str:
    """Such as "[6, 5, 3, (1)] + 2". Dropped dice stand in brackets, and successes are ticked."""
    terms = []
    for pool, faces in zip(formula.pools, thrown, strict=True):
        shown = ", ".join(_marked(die) for die in _judged(pool, faces))
        times = f" × {abs(pool.factor)}" if abs(pool.factor) != 1 else ""
        terms.append(f"{'−' if pool.factor < 0 else '+'} [{shown}]{times}")
    if formula.modifier:
        terms.append(f"{'−' if formula.modifier < 0 else '+'} {abs(formula.modifier)}")
    return " ".join(terms).removeprefix("+ ")


def symbol_counts(rolled: Result) -> dict[str, int]:
    """The most frequent first."""
    symbols = Counter(die.face for die in rolled.dice if number_on(die.face) is None)
    return dict(symbols.most_common())


def _judged(pool: Pool, faces: Sequence[str]) -> list[Counted]:
    if pool.symbol:
        return [Counted(face, pool.die.kind, success=face == pool.symbol) for face in faces]
    values = pool.values_of(faces)
    rising = sorted(range(len(values)), key=values.__getitem__)
    kept = set(rising[pool.drops_lowest : len(values) - pool.drops_highest])
    return [
        Counted(
            str(value),
            pool.die.name,
            dropped=place not in kept,
            success=place in kept and pool.success is not None and pool.success.met_by(value),
        )
        for place, value in enumerate(values)
    ]


def _worth(pool: Pool, dice: Sequence[Counted]) -> int:
    if pool.success or pool.symbol:
        return sum(die.success for die in dice)
    return sum(int(die.face) for die in dice if not die.dropped)


def _marked(die: Counted) -> str:
    return f"({die.face})" if die.dropped else die.face + "✓" * die.success
