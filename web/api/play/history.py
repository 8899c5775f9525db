"""The API of past games: listing, resuming, exporting and deleting."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, request

from table.game.undo import public_steps
from table.history import PastGames, exports
from web.access.checks import host_only, open_game
from web.context import the_table, the_visitor

blueprint = Blueprint("history_api", __name__, url_prefix="/api")


@blueprint.get("/history")
def games() -> dict[str, Any]:
    past_games = PastGames(the_table())
    entries, older = past_games.page(request.args.get("after"))
    return {
        "games": [exports.summary(entry) for entry in entries],
        "next": older,
        "standings": [asdict(standing) for standing in past_games.standings()],
    }


@blueprint.get("/history.json")
def as_json() -> Response:
    pieces = exports.history_json(PastGames(the_table()))
    return _download(pieces, "application/json", "dicekeeper-history.json")


@blueprint.get("/history.csv")
def as_csv() -> Response:
    lines = exports.results_csv(PastGames(the_table()).entries())
    return _download(lines, "text/csv", "dicekeeper-history.csv")


@blueprint.get("/games/<game_id>/log.csv")
def log_as_csv(game_id: str) -> Response:
    snapshot = open_game(game_id)
    lines = exports.log_csv(snapshot.game.players, public_steps(the_table().games, snapshot))
    return _download(lines, "text/csv", f"{snapshot.game.name}-{snapshot.id}.csv")


@blueprint.post("/games/<game_id>/resume")
def resume(game_id: str) -> dict[str, Any]:
    the_visitor().check_starts_games()
    return the_table().resume(game_id).as_json()


@blueprint.delete("/games/<game_id>")
@host_only
def delete(game_id: str) -> dict[str, int]:
    PastGames(the_table()).delete(game_id)
    return {"deleted": 1}


@blueprint.delete("/games/<game_id>/pictures")
@host_only
def delete_pictures(game_id: str) -> dict[str, int]:
    table = the_table()
    return {"deleted": table.pictures.remove(PastGames(table).pictures(game_id))}


@blueprint.delete("/pictures")
@host_only
def delete_all_pictures() -> dict[str, int]:
    return {"deleted": the_table().pictures.remove()}


def _download(pieces: Iterator[str], mimetype: str, file_name: str) -> Response:
    response = Response(pieces, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=file_name)
    return response
