"""JSON as people type and save it: the one reader of it, and the layout of our own files."""

import json
import re
from functools import partial
from typing import NoReturn

from dicekeeper.system.text import decode_text
from engine.data import Data, quoted
from engine.refusals import Malformed
from engine.text import Text

MAX_DEPTH = 32
MAX_VALUES = 3_000_000
"""Above the longest game record. Parsed, a value takes up to thirty times the room of its text."""

_STRING_OR_CONSTANT = re.compile(r'"(?:[^"\\]++|\\.)*+"|(NaN|-?Infinity)')


def parse_json(data: bytes, what: Text) -> object:
    """`what` is what a refusal calls the data."""
    text = decode_text(data)
    if not text.strip():
        raise Malformed(Text("{what} is empty.", what=what))
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Malformed(Text("{what} holds more than {limit} values.", what=what, limit=MAX_VALUES))
    try:
        no_nan = partial(_no_nan, text)
        parsed: object = json.loads(text, object_pairs_hook=_no_repeats, parse_constant=no_nan)
        _check_nesting(parsed, MAX_DEPTH)
    except json.JSONDecodeError as error:
        raise Malformed(
            Text(
                "{what} is not valid JSON at line {line}, column {column}: {cause}.",
                what=what,
                line=error.lineno,
                column=error.colno,
                cause=error.msg.removesuffix(" at"),
            )
        ) from error
    except RecursionError as error:
        raise Malformed(
            Text("{what} is nested more than {limit} deep.", what=what, limit=MAX_DEPTH)
        ) from error
    except Malformed as error:
        raise Malformed(Text("{what}: {problem}.", what=what, problem=error.text)) from error
    except ValueError as error:
        raise Malformed(
            Text("{what} holds a number or a character that cannot be read.", what=what)
        ) from error
    return parsed


def as_json_file(data: Data) -> bytes:
    """Indented, for a person to read and edit."""
    return json.dumps(data.as_json(), indent=2, ensure_ascii=False).encode() + b"\n"


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise Malformed(Text("“{key}” is given twice", key=quoted(key)))
        entries[key] = value
    return entries


def _no_nan(text: str, constant: str) -> NoReturn:
    """The parser does not say where it is, so the first one outside any string is looked for."""
    places = (each.start() for each in _STRING_OR_CONSTANT.finditer(text) if each[1])
    raise json.JSONDecodeError(f"{constant} is not a number", text, next(places))


def _check_nesting(value: object, room: int) -> None:
    if isinstance(value, str):
        value.encode()  # Half a surrogate pair is valid JSON, yet can be neither stored nor shown.
    elif isinstance(value, dict | list):
        if not room:
            raise RecursionError
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_nesting(part, room - 1)
