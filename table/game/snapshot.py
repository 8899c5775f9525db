"""A game as it stands at one version."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from dicekeeper.engine.game import AnyGame, Waiting
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.rolls import ExpectedRoll
from dicekeeper.engine.text import Text
from dicekeeper.table.game.steps import Position, Step
from dicekeeper.table.refusals import Stale


@dataclass(frozen=True)
class Snapshot:
    id: str
    version: int
    game: AnyGame
    head: Position
    asked_since: tuple[int, ...]
    """For each player, the version at which their question last changed or they last moved."""

    @property
    def state(self) -> Any:
        """It holds everyone's secrets: let it out only through `game.view` or `game.seen_by`."""
        return self.head.state

    @property
    def step(self) -> Step:
        return self.head.step

    @property
    def waiting(self) -> dict[int, Waiting]:
        return {each.player: each for each in self.game.waiting(self.state)}

    @property
    def awaited_rolls(self) -> dict[int, ExpectedRoll]:
        rolls = self.game.expected_rolls(self.state)
        return {each.player: each for each in rolls if not each.early}

    def awaited_roll(self, player: int) -> ExpectedRoll:
        self.game.check_player(player)
        if expected := self.awaited_rolls.get(player):
            return expected
        if not self.waiting:
            raise IllegalMove(Text("The game is over. Undo the last move, or start a new game."))
        names = self.game.players
        others = tuple(
            Text("{name} ({prompt})", name=names[seat], prompt=asked.prompt)
            for seat, asked in self.waiting.items()
        )
        raise IllegalMove(
            Text(
                "No roll is awaited from {name} now. Waiting for {others}.",
                name=names[player],
                others=others,
            )
        )

    def moved_to(self, head: Position, touched: Collection[int]) -> "Snapshot":
        """A player's own move makes their earlier versions stale, so a double tap buys once."""
        version = max(self.version + 1, head.step.number)
        before, after = self.waiting, replace(self, head=head).waiting
        asked_since = tuple(
            version if seat in touched or before.get(seat) != after.get(seat) else since
            for seat, since in enumerate(self.asked_since)
        )
        return Snapshot(self.id, version, self.game, head, asked_since)

    def check_fresh(self, version: int | None, player: int) -> None:
        self.game.check_player(player)
        if version is not None and not self.asked_since[player] <= version <= self.version:
            raise self.stale()

    def stale(self) -> Stale:
        return Stale(
            Text(
                "The game has moved on to version {version}, so nothing was changed. Look again.",
                version=self.version,
            )
        )
