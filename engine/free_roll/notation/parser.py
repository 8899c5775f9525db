"""Reads dice notation as people type it: `2d6+3`, `4D6 kh3`, `d20+5 advantage`, `6d10>=8`."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from dicekeeper.engine.data import quoted
from dicekeeper.engine.free_roll.notation.formula import (
    DIE_TYPES,
    MOST_DICE,
    SYMBOLS,
    Formula,
    Pool,
    Threshold,
)
from dicekeeper.engine.refusals import Malformed
from dicekeeper.engine.text import Text

MAX_LENGTH = 100
MAX_NUMBER = 9999

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "≥": ">=", "≤": "<=", "%": "100"})
_COMPARISON = r"(>=|<=|>|<|=)"
# A taught face may have spaces and hyphens in its name, which ends where arithmetic begins.
_SYMBOL = r"= ?([^\W\d_](?:(?! (?:vs|dc|cd|x) ?\.? ?[-<>=\d]|- ?\d)[\w '-]){0,39})"
_PLURALS = {f"{symbol}s": symbol for symbol in SYMBOLS}
_ADVANTAGE = re.compile(
    r"(?:\b(?:with|con) )?(?<![a-z=])"
    r"(?:(adv(?:antage)?|ventaja)|dis(?:adv(?:antage)?)?|desventaja)\b"
)


class _Unreadable(Exception):
    def __init__(self, problem: Text) -> None:
        self.problem = problem


@lru_cache(maxsize=256)
def parse_notation(typed: str) -> Formula:
    try:
        if len(typed) > MAX_LENGTH:
            raise _Unreadable(Text("use at most {limit} characters", limit=MAX_LENGTH))
        words = unicodedata.normalize("NFKC", typed).translate(_SPELLINGS).lower()
        return _checked(_read(" ".join(words.replace("\ufeff", "").split())))
    except _Unreadable as error:
        raise Malformed(
            Text("The dice “{notation}”: {problem}.", notation=quoted(typed), problem=error.problem)
        ) from None


def _read(words: str) -> Formula:
    edge = _ADVANTAGE.search(words)
    if edge is None:
        return _Reader(words).formula()
    rest = f"{words[: edge.start()]} {words[edge.end() :]}".strip()
    names_dice = re.search(r"(?<![a-z])d ?[\df]", rest)
    return _thrown_twice(_Reader(rest if names_dice else f"d20 {rest}").formula(), bool(edge[1]))


def _thrown_twice(formula: Formula, keeping_the_higher: bool) -> Formula:
    """Advantage belongs to the d20, or to the first die where there is none."""
    pools = list(formula.pools)
    place = next((n for n, pool in enumerate(pools) if pool.die.name == "d20"), 0)
    pool = pools[place]
    if pool.count != 1 or pool.explodes or pool.symbol:
        raise _Unreadable(Text("advantage and disadvantage take a single die, as in d20+5 adv"))
    lowest, highest = (1, 0) if keeping_the_higher else (0, 1)
    pools[place] = replace(pool, count=2, drops_lowest=lowest, drops_highest=highest)
    return replace(formula, pools=tuple(pools))


class _Reader:
    def __init__(self, words: str) -> None:
        self._rest = words

    def formula(self) -> Formula:
        pools: list[Pool] = []
        modifier = 0
        sign = self._take(r"[+-]?")
        while sign:
            factor = -1 if sign[0] == "-" else 1
            if dice := self._take(r"(\d*) ?d ?(\d+|f)"):
                pools.append(self._pool(_number(dice[1] or "1"), f"d{dice[2]}", factor))
            elif constant := self._take(r"\d+"):
                modifier += factor * _number(constant[0])
            else:
                raise self._stuck()
            sign = self._take(r"[+-]")
        target = self._target()
        if self._rest:
            raise self._stuck()
        if not pools:
            raise _Unreadable(Text("name some dice, as in 2d6+3"))
        return Formula(tuple(pools), modifier, target)

    def _pool(self, count: int, name: str, factor: int) -> Pool:
        name = "d100" if name == "d00" else name
        if name not in DIE_TYPES:
            known = tuple(die.name for die in DIE_TYPES.values())
            raise _Unreadable(Text("there is no {die}, only {dice}", die=quoted(name), dice=known))
        pool = Pool(count, DIE_TYPES[name], factor, explodes=bool(self._take("!")))
        if keep := self._take(r"(kh|kl|k|dh|dl) ?(\d*)"):
            pool = _keeping(pool, keep[1], _number(keep[2] or "1"))
        if success := self._take(rf"(?:cs ?)?{_COMPARISON} ?(-?\d+)"):
            pool = replace(pool, success=Threshold(success[1], _number(success[2])))
        elif symbol := self._take(_SYMBOL):
            pool = replace(pool, symbol=_PLURALS.get(name := symbol[1].strip(), name))
        if times := self._take(r"[*x] ?(\d+)"):
            pool = replace(pool, factor=factor * _number(times[1]))
        return pool

    def _target(self) -> Threshold | None:
        target = self._take(rf"(?=[a-z<>=])(?:(?:vs\.?|dc|cd) ?)*{_COMPARISON}? ?(-?\d+)")
        return Threshold(target[1] or ">=", _number(target[2])) if target else None

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest):
            self._rest = self._rest[found.end() :].lstrip()
        return found

    def _stuck(self) -> _Unreadable:
        if not self._rest:
            return _Unreadable(Text("something is missing at the end; write dice as in 2d6+3"))
        return _Unreadable(
            Text("“{rest}” is not understood; write dice as in 2d6+3", rest=quoted(self._rest))
        )


def _number(digits: str) -> int:
    if abs(number := int(digits)) > MAX_NUMBER:
        raise _Unreadable(Text("{given} is more than {limit}", given=digits, limit=MAX_NUMBER))
    return number


def _keeping(pool: Pool, how: str, number: int) -> Pool:
    dropped = number if how.startswith("d") else pool.count - number
    if not 0 <= dropped < pool.count:
        raise _Unreadable(Text("keep at least one die, and no more than are thrown"))
    if how in ("kl", "dh"):
        return replace(pool, drops_highest=dropped)
    return replace(pool, drops_lowest=dropped)


def _checked(formula: Formula) -> Formula:
    if sum(pool.count for pool in formula.pools) > MOST_DICE:
        raise _Unreadable(Text("throw at most {limit} dice", limit=MOST_DICE))
    for pool in formula.pools:
        if not pool.count or not pool.factor:
            raise _Unreadable(Text("0 dice, or dice times 0, need no throw"))
        if pool.explodes and (pool.drops_lowest or pool.drops_highest):
            raise _Unreadable(Text("exploding dice cannot also be kept or dropped"))
        if pool.success and not any(map(pool.success.met_by, pool.die.values)):
            raise _Unreadable(
                Text(
                    "no single {die} shows {success}; to test the total, write vs before it",
                    die=pool.die.name,
                    success=str(pool.success),
                )
            )
        plain = Pool(pool.count, pool.die, pool.factor, symbol=pool.symbol)
        if pool.symbol and (formula.pools != (plain,) or pool.die.name != pool.die.kind):
            raise _Unreadable(Text("count a symbol on one plain kind of dice, as in 5d6=sword"))
    return formula
