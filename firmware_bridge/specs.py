"""The values of `--leds`."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from firmware_bridge.boards import MOST_BOARDS, Board, Kind

_FORMS = "Use PORT for Dicekeeper's firmware, wled:PORT, adalight:PORT, auto or none."


class BadSpec(ValueError):
    pass


@dataclass(frozen=True)
class Wiring:
    """The boards to drive, and whether to look for more."""

    boards: tuple[Board, ...] = ()
    auto: bool = False


def parse_specs(specs: Sequence[str]) -> Wiring | None:
    """None when nothing was asked for, which leaves the choice to the saved settings."""
    if not specs:
        return None
    words = [spec.strip().lower() for spec in specs]
    if "none" in words:
        if set(words) != {"none"}:
            raise BadSpec("--leds none cannot be combined with other boards.")
        return Wiring()

    boards: list[Board] = []
    for spec, word in zip(specs, words, strict=True):
        if word == "auto":
            continue
        board = _board(spec)
        if any(board.clashes_with(earlier) for earlier in boards):
            raise BadSpec(f"--leds names {board.port} twice. Give each port once.")
        boards.append(board)
    if len(boards) > MOST_BOARDS:
        raise BadSpec(f"--leds names {len(boards)} boards. A table drives at most {MOST_BOARDS}.")
    return Wiring(tuple(boards), auto="auto" in words)


def _board(spec: str) -> Board:
    prefix, colon, port = spec.strip().partition(":")
    if prefix.strip().lower() in set(Kind):
        kind = Kind(prefix.strip().lower())
    elif colon and prefix.isalpha():
        raise BadSpec(f"--leds {spec}: '{prefix}' is not a kind of board. {_FORMS}")
    else:
        # Colons are common further into a path, as in /dev/serial/by-path.
        kind, port = Kind.FIRMWARE, spec
    if "://" in port or port.strip().lower() == "auto":
        raise BadSpec(f"--leds {spec}: '{port}' is not a serial port. {_FORMS}")
    try:
        return Board(port=port, kind=kind)
    except ValidationError:
        raise BadSpec(
            f"--leds {spec!r} names no port, such as /dev/ttyUSB0 or COM3. {_FORMS}"
        ) from None
