"""Whose dice are whose. Colour cannot tell, so the last roll that a die was part of does."""

from collections.abc import Iterable

from table.camera.proposals import Proposal, Scored
from vision.settling import Lying


class Owners:
    def __init__(self) -> None:
        self._rolls: dict[int, dict[int, Scored]] = {}
        self._stock: dict[int, set[int]] = {}

    def last_roll(self, player: int) -> dict[int, Scored]:
        """By identity."""
        return self._rolls.get(player, {})

    def is_stock(self, die: Lying) -> bool:
        """It lay by while a roll was made."""
        return any(die.identity in stock for stock in self._stock.values())

    def is_stranger(self, die: Lying) -> bool:
        owned = any(die.identity in roll for roll in self._rolls.values())
        return not owned and not self.is_stock(die)

    def note(self, roll: Proposal, lying_by: Iterable[Lying]) -> None:
        seen = {s.number: Scored(s.rolled.face, s.told) for s in roll.slots if s.die}
        self._rolls[roll.player] = seen
        self._stock[roll.player] = {each.identity for each in lying_by} - seen.keys()

    def forget(self, player: int) -> None:
        self._rolls.pop(player, None)
