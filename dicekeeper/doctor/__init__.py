"""The checks of `dicekeeper doctor`. Each looks at one part, and yields findings."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    """The table runs, and could run better."""
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    level: Level
    words: str
    """Unless all is well, they end with what to do."""
