"""Games and their steps in the database."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.data import quoted
from engine.game import AnyGame
from engine.record import Record
from engine.text import Text
from table.refusals import NotFound
from table.snapshot import Snapshot
from table.steps import Position, Step
from table.store.database import Database
from table.store.rows import STEP_COLUMNS, as_row, as_step

_LINE = f"""
    WITH RECURSIVE line (step) AS (
        VALUES (:head)
        UNION ALL
        SELECT parent FROM line JOIN steps ON game = :game AND number = step WHERE parent > :after
        LIMIT :limit
    )
    SELECT {STEP_COLUMNS} FROM line CROSS JOIN steps ON game = :game AND number = step
    WHERE number > :after ORDER BY number DESC
"""
# A step's parent has a lower number, so the later of the two walks back until they meet.
_FORK = """
    WITH RECURSIVE walk (earlier, later) AS (
        VALUES (min(:one, :other), max(:one, :other))
        UNION ALL
        SELECT min(earlier, parent), max(earlier, parent)
        FROM walk CROSS JOIN steps ON game = :game AND number = later WHERE earlier < later
    )
    SELECT min(later) FROM walk
"""


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, snapshot: Snapshot, positions: Iterable[Position]) -> None:
        """The new game becomes the current one."""
        setup = json.dumps(Record.of(snapshot.game).as_json())
        with self.database.transaction() as sql:
            sql.execute(
                "INSERT INTO games VALUES (?, ?, 0, 0, '[]', NULL, ?, 0)",
                (snapshot.id, setup, time.time()),
            )
            _write(sql, snapshot, positions)
            _make_current(sql, snapshot.id)

    def save(self, snapshot: Snapshot, grown: Iterable[Position], undone: Step | None) -> None:
        with self.database.transaction() as sql:
            _write(sql, snapshot, grown)
            if undone is not None:
                sql.execute(
                    "INSERT INTO undos VALUES (?, ?, ?, ?)",
                    (snapshot.id, snapshot.version, undone.number, time.time()),
                )

    def make_current(self, game_id: str) -> None:
        with self.database.transaction() as sql:
            _make_current(sql, game_id)

    def current(self) -> Snapshot | None:
        with self.database.transaction() as sql:
            row = sql.execute("SELECT game FROM current_game").fetchone()
        return None if row is None else self.load(row["game"])

    def load(self, game_id: str) -> Snapshot:
        with self._reading() as sql:
            row = sql.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
            if row is None:
                raise NotFound(Text("There is no game “{id}”.", id=quoted(game_id)))
            game = Record.model_validate_json(row["setup"]).create_game()
            head = self.position(game_id, game, row["head"])
            asked_since = tuple(json.loads(row["asked_since"]))
            return Snapshot(game_id, row["version"], game, head, asked_since)

    def position(self, game_id: str, game: AnyGame, number: int) -> Position:
        with self._reading() as sql:
            query = "SELECT * FROM steps WHERE game = ? AND number = ?"
            row = sql.execute(query, (game_id, number)).fetchone()
            if row is None:
                raise self.database.damaged()
            return Position(as_step(game, row), game.load_state(row["state"]))

    def line(self, snapshot: Snapshot, *, limit: int = -1, after: int = 0) -> list[Step]:
        """The steps that lead to the head, newest first, as far back as step `after`."""
        asked = {"game": snapshot.id, "head": snapshot.step.number, "limit": limit, "after": after}
        with self._reading() as sql:
            return [as_step(snapshot.game, row) for row in sql.execute(_LINE, asked)]

    def fork(self, one: Snapshot, other: Snapshot) -> int:
        """The number of the last step that two versions of a game have in common."""
        asked = {"game": one.id, "one": one.step.number, "other": other.step.number}
        with self._reading() as sql:
            return int(sql.execute(_FORK, asked).fetchone()[0])

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """SQLite does not notice damage inside a value, but our parsers do."""
        with self.database.transaction() as sql:
            try:
                yield sql
            except (ValueError, KeyError) as error:
                raise self.database.damaged() from error


def _write(sql: sqlite3.Connection, snapshot: Snapshot, positions: Iterable[Position]) -> None:
    sql.executemany(
        f"INSERT INTO steps (game, {STEP_COLUMNS}, state) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
        ((snapshot.id, *as_row(snapshot.game, position)) for position in positions),
    )
    winners = snapshot.game.winners(snapshot.state)
    sql.execute(
        "UPDATE games SET version = ?, head = ?, asked_since = ?, winners = ?, played = ? "
        "WHERE id = ?",
        (
            snapshot.version,
            snapshot.step.number,
            json.dumps(snapshot.asked_since),
            None if winners is None else json.dumps(winners),
            time.time(),
            snapshot.id,
        ),
    )


def _make_current(sql: sqlite3.Connection, game_id: str) -> None:
    sql.execute("REPLACE INTO current_game VALUES (1, ?)", (game_id,))
