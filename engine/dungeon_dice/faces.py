"""One side of a die, as packs and moves write it: "4", "3 tangle red", "void" or "chest"."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.data import Word, quoted
from engine.dungeon_dice.terms import Ability, Reward, Trophy
from engine.text import Text

HIGHEST_NUMBER = 20
_TWO_WORD_TERMS = re.compile(r"\b(locked|pick|secret)[\s_]+(chest|lock|passage)\b")
_SEPARATORS = re.compile(r"[\s,+]+")


@dataclass(frozen=True, slots=True)
class Face:
    number: int = 0
    """A monster's level. A face without a number counts 0 (DD-7)."""
    symbols: tuple[Ability, ...] = ()
    trophy: Trophy | None = None
    reward: Reward | None = None

    def __str__(self) -> str:
        trophy = (self.trophy,) if self.trophy else ()
        return self.reward or " ".join((str(self.number), *self.symbols, *trophy))


@lru_cache(maxsize=1024)
def read_face(written: str) -> Face:
    words = _SEPARATORS.split(_TWO_WORD_TERMS.sub(r"\1-\2", written.lower()).strip(" ,+"))
    if len(words) == 1 and words[0] in tuple(Reward):
        return Face(reward=Reward(words[0]))
    numbers = [int(word) for word in words if word.isdecimal()]
    symbols = [Ability(word) for word in words if word in tuple(Ability)]
    trophies = [Trophy(word) for word in words if word in tuple(Trophy)]
    understood = len(numbers) + len(symbols) + len(trophies) == len(words)
    if not understood or len(numbers) > 1 or len(trophies) > 1 or sum(numbers) > HIGHEST_NUMBER:
        raise ValueError(
            Text(
                "“{face}” is not a face. Write a number up to {highest} with any abilities and a "
                "trophy colour, such as “3 tangle red”, or one of {rewards}",
                face=quoted(written),
                highest=HIGHEST_NUMBER,
                rewards=tuple(reward.value for reward in Reward),
            )
        )
    return Face(sum(numbers), tuple(symbols), next(iter(trophies), None))


def _tidy(written: str) -> str:
    return str(read_face(written))


WrittenFace = Annotated[Word, Field(max_length=80), AfterValidator(_tidy)]
