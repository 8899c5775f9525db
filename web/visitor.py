"""Who is asking, and for which players they may act."""

from dataclasses import dataclass

from engine.text import Text
from table.refusals import Forbidden
from web.site import Role


@dataclass(frozen=True)
class Visitor:
    role: Role
    seat: int | None = None
    """In the table's current game."""

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

    @property
    def acts_for_all(self) -> bool:
        return self.seat is None and self.role is not Role.GUEST

    @property
    def starts_games(self) -> bool:
        return self.role is not Role.GUEST

    def acts_for(self, player: int) -> bool:
        return self.acts_for_all or player == self.seat

    def check_acts_for(self, *players: int) -> None:
        if self.seat is None and not self.acts_for_all:
            raise Forbidden(Text("Take a seat first."))
        if not all(self.acts_for(player) for player in players):
            raise Forbidden(Text("A seat acts only for its own player. Use the shared screen."))

    def check_starts_games(self) -> None:
        if not self.starts_games:
            raise Forbidden(Text("Games are started on the shared screen."))
