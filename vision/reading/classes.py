"""What the classifier's outputs stand for. Training and reading both take it from here."""

from dicekeeper.vision.dice import BLANK, SIDES, SYMBOLS, UNKNOWN

NOT_A_DIE = "not-a-die"
PIPS = tuple(f"pips-{count}" for count in range(1, 7))
NUMERALS = tuple(f"numeral-{value}" for value in range(31))
TENS = tuple(f"tens-{tens}" for tens in range(10))

PRINTS = (NOT_A_DIE, UNKNOWN, *SYMBOLS, *PIPS, *NUMERALS, BLANK, *TENS)
"""What a top face can look like. Three pips and a 3 are two prints of one face."""

KINDS = tuple(SIDES)
"""The solids. A tens die is a d10 that its print tells apart."""


def face_of(print_: str) -> str:
    if print_ in TENS:
        return f"{TENS.index(print_)}0"
    value = print_.removeprefix("pips-").removeprefix("numeral-")
    return "10" if value == "0" else value


def occurs(print_: str, kind: str) -> bool:
    """Whether dice of this kind carry this print."""
    if print_ in PIPS:
        return kind == "d6"
    if print_ == NUMERALS[0] or print_ in TENS:
        return kind == "d10"
    return print_ not in NUMERALS or int(face_of(print_)) <= SIDES[kind]


def is_numeral(print_: str) -> bool:
    return print_ in NUMERALS or print_ in TENS
