"""A duel that never ends: the practice camera throws, and we keep, leave shops and heal."""

import itertools
import time
from typing import Any, Self

from dicekeeper.bench.load.pages import Pages
from dicekeeper.bench.load.process import Serving

PAGES = 40
DUEL = {"game": "dice-fights", "players": ["Ana", "Bo"], "rules": {"life": 999}}


class Evening:
    def __init__(self, server: Serving) -> None:
        self._server = server
        self._game = server.post("/api/games", DUEL)
        self._lives = itertools.cycle(range(900, 1000))
        self.pages = Pages(server, PAGES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pages.close()

    @property
    def round(self) -> int:
        return int(self._game["state"]["round"])

    @property
    def last_words(self) -> bytes:
        """How a page's log names the entry of our last move."""
        return f"entry-{self._game['version']}-".encode()

    def move(self) -> float:
        """Makes one move, and returns the seconds until it was acknowledged."""
        move, began = self._next_move(), time.perf_counter()
        self._game = self._server.post(f"/api/games/{self._game['id']}/moves", move)
        return time.perf_counter() - began

    def _next_move(self) -> dict[str, Any]:
        for asked in self._game["state"]["waiting"]:
            for kind in {"keep", "done"} & set(asked["moves"]):
                return {"type": kind, "player": asked["player"]}
        life = next(self._lives)
        return {"type": "override", "player": life % 2, "total": "life", "value": life}
