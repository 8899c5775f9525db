"""Errors for bad input. Each says what is wrong and what to do, and has changed nothing."""

from typing import ClassVar

from dicekeeper.engine.text import Text


class Refusal(Exception):
    code: ClassVar[str] = "refused"

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


class Malformed(Refusal):
    """The input does not say anything that the game could understand."""

    code = "malformed"


class IllegalMove(Refusal):
    """The input is understood, and the rules forbid it."""

    code = "illegal"
