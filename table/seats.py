"""Which phone sits where. A seat goes by its player's name, so it lasts into the next game."""

import threading
from collections.abc import Sequence

from pydantic import Field

from dicekeeper.engine.game import AnyGame
from dicekeeper.engine.text import Text
from dicekeeper.table.notifications import SEATS, Signals
from dicekeeper.table.refusals import Forbidden, Stale
from dicekeeper.table.store.settings import Section, Settings


class SeatSettings(Section):
    name = "seats"
    holders: dict[str, tuple[str, int]] = Field(default_factory=dict)
    """For each phone, a player's name and how many earlier players have the same name."""


class Seats:
    def __init__(self, settings: Settings, signals: Signals) -> None:
        self._settings = settings
        self._signals = signals
        self._lock = threading.Lock()
        self._holders = settings.load(SeatSettings).holders

    def seat_of(self, phone: str, game: AnyGame) -> int | None:
        places = _places(game.players)
        place = self._holders.get(phone)
        return places.index(place) if place in places else None

    def taken(self, game: AnyGame) -> frozenset[int]:
        held = set(self._holders.values())
        return frozenset(seat for seat, place in enumerate(_places(game.players)) if place in held)

    def take(self, phone: str, game: AnyGame, seat: int) -> None:
        game.check_player(seat)
        if seat in game.computers:
            raise Forbidden(Text("The computer plays as {name}.", name=game.players[seat]))
        places = _places(game.players)
        with self._lock:
            if seat in self.taken(game) and self.seat_of(phone, game) != seat:
                raise Stale(
                    Text(
                        "Another phone sits as {name}. The host can free the seat under “Phones”.",
                        name=game.players[seat],
                    )
                )
            playing = {each: place for each, place in self._holders.items() if place in places}
            self._keep({**playing, phone: places[seat]})

    def free(self, game: AnyGame, seat: int) -> None:
        game.check_player(seat)
        freed = _places(game.players)[seat]
        with self._lock:
            self._keep({each: place for each, place in self._holders.items() if place != freed})

    def free_all(self) -> None:
        with self._lock:
            self._keep({})

    def _keep(self, holders: dict[str, tuple[str, int]]) -> None:
        self._settings.save(SeatSettings(holders=holders))
        self._holders = holders
        self._signals.send(SEATS)


def _places(names: Sequence[str]) -> list[tuple[str, int]]:
    return [(name, names[:seat].count(name)) for seat, name in enumerate(names)]
