"""A duel that never ends: the practice camera throws, and we keep, leave shops and heal."""

import itertools
import json
import re
import time
from contextlib import suppress
from typing import Any, Self

from dicekeeper.bench.load.pages import Pages
from dicekeeper.bench.load.process import Serving

PAGES = 40
DUEL = {"game": "dice-fights", "players": ["Ana", "Bo"], "rules": {"life": 999}}


class EndlessDuel:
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

    def move(self, *, play_on: bool = True) -> float:
        """Makes one move, and returns the seconds until it was acknowledged."""
        life = next(self._lives)
        healing = {"type": "override", "player": life % 2, "total": "life", "value": life}
        move = (self._awaited_move() if play_on else None) or healing
        began = time.perf_counter()
        self._game = self._server.post(f"/api/games/{self._game['id']}/moves", move)
        return time.perf_counter() - began

    def _awaited_move(self) -> dict[str, Any] | None:
        for asked in self._game["state"]["waiting"]:
            for kind in {"keep", "done"} & set(asked["moves"]):
                return {"type": kind, "player": asked["player"]}
        if json.loads(self._server.get("/api/health"))["camera"]["state"] == "needs-a-look":
            self._answer_the_camera()
        return None

    def _answer_the_camera(self) -> None:
        """Taps the first answer that the dashboard offers, unless the doubt has passed by then."""
        answer = re.search(
            r'data-post="([^"]*/questions/[^"]*)" data-body=\'(.*?)\'', self._server.get("/")
        )
        if answer:
            with suppress(RuntimeError):
                self._server.post(answer[1], json.loads(answer[2]))
