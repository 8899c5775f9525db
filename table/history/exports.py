"""History for other programs: JSON, CSV and BG Stats."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Self
from urllib.parse import quote

from pydantic import Field

from dicekeeper.engine.record import Record
from dicekeeper.engine.text import Text
from dicekeeper.table.game.json_models import JsonModel, Moment, Winners, iso_time
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Step
from dicekeeper.table.history.past_games import Entry, PastGames
from dicekeeper.table.history.timeline import main_gauges
from dicekeeper.table.refusals import NotFound

FORMAT = 1
BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
RESULT_COLUMNS = ("id", "game", "started", "played", "moves", "player", "name", "result")
LOG_COLUMNS = ("step", "time", "source", "event", "player", "name", "dice", "text")

# Where the list separator is a semicolon, a spreadsheet starts a new cell at each one.
_FORMULA = re.compile(r'(^|[;\t])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


class SummaryJson(JsonModel):
    id: str
    game: str
    players: tuple[str, ...]
    winners: Winners
    started: Moment
    played: Annotated[Moment, Field(description="When its last move was made.")]
    moves: int

    @classmethod
    def of(cls, entry: Entry, **more: object) -> Self:
        times = {"started": iso_time(entry.started), "played": iso_time(entry.played)}
        return cls.model_validate(asdict(entry) | times | more)


class ExportedGameJson(SummaryJson):
    record: Record


class ExportJson(JsonModel):
    """What `history_json` writes."""

    format: int
    games: tuple[ExportedGameJson, ...]


def history_json(past_games: PastGames) -> Iterator[str]:
    """In pieces, one game at a time, as years of them need not fit in memory."""
    yield f'{{"format": {FORMAT}, "games": ['
    separator = "\n"
    for entry in past_games.entries():
        with suppress(NotFound):  # It was deleted meanwhile.
            game = ExportedGameJson.of(entry, record=past_games.table.record(entry.id))
            yield separator + json.dumps(game.as_json())
            separator = ",\n"
    yield "\n]}\n"


def results_csv(entries: Iterable[Entry]) -> Iterator[str]:
    rows = (
        (
            *(entry.id, entry.game, iso_time(entry.started), iso_time(entry.played), entry.moves),
            *(seat, name, result_of(entry, seat)),
        )
        for entry in entries
        for seat, name in enumerate(entry.players)
    )
    return _csv(RESULT_COLUMNS, rows)


def log_csv(players: Sequence[str], steps: Iterable[Step]) -> Iterator[str]:
    rows = (
        (
            *(place, iso_time(step.time), step.source.value, event.kind, event.player),
            None if event.player is None else players[event.player],
            " ".join(die.face for die in event.dice),
            str(event.text),
        )
        for place, step in enumerate(steps, start=1)
        for event in step.events
    )
    return _csv(LOG_COLUMNS, rows)


def result_of(entry: Entry, seat: int) -> str:
    if entry.winners is None:
        return "unfinished"
    if seat not in entry.winners:
        return "lost"
    return "won" if len(entry.winners) == 1 else "drawn"


def bg_stats_link(entry: Entry, snapshot: Snapshot, minutes: int) -> str:
    """Nothing is sent until someone follows it."""
    scores, winners = main_gauges(snapshot), entry.winners or ()
    title: Text = snapshot.game.title
    play = {
        "sourceName": "Dicekeeper",
        "sourcePlayId": entry.id,
        "playDate": datetime.fromtimestamp(entry.started, UTC).strftime("%Y-%m-%d %H:%M:%S"),
        "durationMin": minutes,
        "game": {
            "name": str(title),
            "sourceGameId": entry.game,
            "highestWins": True,
            "noPoints": not scores,
        },
        "players": [
            {
                "name": name,
                "sourcePlayerId": name.casefold(),
                "winner": seat in winners,
                **({"rank": 1 if seat in winners else len(winners) + 1} if winners else {}),
                **({"score": scores[seat].value} if seat in scores else {}),
            }
            for seat, name in enumerate(entry.players)
        ],
    }
    return BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    # Without the byte order mark, Excel garbles accents.
    yield "\ufeff" + _line(columns)
    yield from map(_line, rows)


def _line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(
        _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in cells
    )
    return line.getvalue()
