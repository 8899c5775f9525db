"""The list of games and each player's record, at a cost that does not grow with their number."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from dicekeeper.engine.data import quoted
from dicekeeper.engine.text import Text
from dicekeeper.table.refusals import NotFound, Stale
from dicekeeper.table.table import Table

PAGE = 20
MOST_STANDINGS = 60

_ENTRIES = """
    SELECT id, json_extract(setup, '$.game') AS game, json_extract(setup, '$.players') AS players,
           winners, started, played, length
    FROM games JOIN steps ON steps.game = id AND number = head
"""


@dataclass(frozen=True)
class Entry:
    id: str
    game: str
    players: tuple[str, ...]
    winners: tuple[int, ...] | None
    started: float
    played: float
    moves: int

    @property
    def place(self) -> str:
        """Names the page that follows this entry, even after the entry is deleted."""
        return f"{self.played!r}_{self.id}"


@dataclass(frozen=True)
class Standing:
    """Of finished games only."""

    game: str
    name: str
    played: int
    won: int
    drawn: int


class PastGames:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.database = table.games.database
        with self.database.transaction() as sql:
            if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'standings'").fetchone():
                schema = files(__package__).joinpath("schema.sql").read_text("utf-8")
                sql.executescript(f"BEGIN; {schema} COMMIT;")

    def page(self, after: str | None = None, size: int = PAGE) -> tuple[list[Entry], str | None]:
        """The games played last, and what to pass as `after` for those before them."""
        query = f"{_ENTRIES} WHERE (played, id) < (?, ?) ORDER BY played DESC, id DESC LIMIT ?"
        with self.database.transaction() as sql:
            entries = [_entry(row) for row in sql.execute(query, (*_place(after), size + 1))]
        return entries[:size], entries[size - 1].place if len(entries) > size else None

    def entries(self) -> Iterator[Entry]:
        """All of them, a page at a time, so that a game can go on meanwhile."""
        after = None
        while True:
            entries, after = self.page(after, size=200)
            yield from entries
            if after is None:
                return

    def entry(self, game_id: str) -> Entry:
        with self.database.transaction() as sql:
            row = sql.execute(f"{_ENTRIES} WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            raise NotFound(Text("There is no game “{id}”.", id=quoted(game_id)))
        return _entry(row)

    def standings(self) -> list[Standing]:
        """Those who have played most."""
        query = "SELECT * FROM standings ORDER BY played DESC LIMIT ?"
        with self.database.transaction() as sql:
            standings = [Standing(*row) for row in sql.execute(query, (MOST_STANDINGS,))]
        return sorted(standings, key=lambda each: (each.game, -each.won, each.played, each.name))

    def pictures(self, game_id: str) -> list[str]:
        """Their names, including those of undone and corrected rolls."""
        self.entry(game_id)
        query = """
            SELECT DISTINCT json_extract(evidence, '$.picture') FROM steps
            WHERE game = ? AND evidence IS NOT NULL
        """
        with self.database.transaction() as sql:
            return [name for (name,) in sql.execute(query, (game_id,))]

    def delete(self, game_id: str) -> None:
        pictures = self.pictures(game_id)
        query = "DELETE FROM games WHERE id = ? AND id NOT IN (SELECT game FROM current_game)"
        with self.database.transaction() as sql:
            if not sql.execute(query, (game_id,)).rowcount:
                raise Stale(Text("This game is on the table. Start or resume another one first."))
        self.table.pictures.remove(pictures)


def _entry(row: sqlite3.Row) -> Entry:
    winners = None if row["winners"] is None else tuple(json.loads(row["winners"]))
    players = tuple(json.loads(row["players"]))
    times = row["started"], row["played"]
    return Entry(row["id"], row["game"], players, winners, *times, row["length"])


def _place(after: str | None) -> tuple[float, str]:
    played, _, game_id = (after or "inf").partition("_")
    try:
        return float(played), game_id
    except ValueError as error:
        raise NotFound(Text("There is nothing at this address.")) from error
