"""Results, put into words."""

from dicekeeper.engine.free_roll.notation import scoring
from dicekeeper.engine.free_roll.notation.formula import Formula
from dicekeeper.engine.free_roll.state import Result, Thrown
from dicekeeper.engine.text import Text, counted, verbatim

THE_TABLE = "Table"
"""The name of the one seat of a game without players."""


def seat_name(name: str) -> Text:
    return Text("Table") if name == THE_TABLE else verbatim(name)


def symbols(face: str, count: int) -> Text:
    known = {
        "sword": counted("{count} sword", "{count} swords", count),
        "shield": counted("{count} shield", "{count} shields", count),
        "bag": counted("{count} bag", "{count} bags", count),
        "blank": counted("{count} blank", "{count} blanks", count),
    }
    return known.get(face, Text("{count} × {face}", count=count, face=face))


def symbol_list(result: Result) -> tuple[Text, ...]:
    return tuple(symbols(*each) for each in scoring.symbol_counts(result).items())


def free_throw(name: Text, result: Result) -> Text:
    counts = symbol_list(result)
    numbers = [die.face for die in result.dice if die.face not in scoring.symbol_counts(result)]
    if len(numbers) > 1:
        counts = (verbatim(f"{' + '.join(numbers)} = {result.total}"), *counts)
    elif numbers:
        counts = (verbatim(numbers[0]), *counts)
    return Text("{name} rolls {dice}.", name=name, dice=counts)


def formula_throw(name: Text, formula: Formula, thrown: Thrown, result: Result) -> Text:
    total = result.total or 0
    outcome = verbatim(total)
    if formula.counts_successes:
        outcome = counted("{count} success", "{count} successes", total)
    if result.passed is not None:
        outcome = verbatim((outcome, Text("passed") if result.passed else Text("failed")))
    return Text(
        "{name} rolls {notation}: {working} → {outcome}.",
        name=name,
        notation=str(formula),
        working=symbol_list(result) or scoring.working(formula, thrown),
        outcome=outcome,
    )
