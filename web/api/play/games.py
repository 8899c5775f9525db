"""The API of games: starting one, looking at it, moving and undoing."""

from typing import Any

from flask import Blueprint, Response, jsonify, request, url_for

from engine.record import MAX_RECORD_BYTES, Record, read_record
from engine.text import Text
from table.camera import Camera
from table.game.snapshot import Snapshot
from web.access.checks import open_game
from web.api.bodies import json_body
from web.api.play.requests import Seen, split_version
from web.context import the_table, the_visitor

blueprint = Blueprint("games", __name__, url_prefix="/api/games")


@blueprint.post("")
def start() -> Response:
    the_visitor().check_starts_games()
    return _created(the_table().start(read_record(json_body(MAX_RECORD_BYTES))))


@blueprint.get("/<game_id>")
def show(game_id: str) -> dict[str, Any]:
    return open_game(game_id).as_json(the_visitor().seat)


@blueprint.post("/<game_id>/moves")
def move(game_id: str) -> dict[str, Any]:
    game = open_game(game_id).game
    raw, version = split_version(json_body())
    wanted = game.parse_move(raw)
    the_visitor().check_acts_for(*game.made_for(wanted))
    if camera := _camera_on(game_id):
        camera.wait_for_dice([wanted.player])
    return the_table().play(game_id, wanted, version=version).as_json(the_visitor().seat)


@blueprint.post("/<game_id>/taps/<name>")
def tap(game_id: str, name: str) -> dict[str, Any]:
    everyone = range(len(open_game(game_id).game.players))
    the_visitor().check_acts_for(*everyone)
    version, before = _version(), open_game(game_id)
    if camera := _camera_on(game_id):
        camera.wait_for_dice(everyone)
        camera.check_nothing_is_asked()
        if _offers(before, name) and not _offers(now := the_table().snapshot(game_id), name):
            # The dice that it waited for were the last thing to decide.
            return now.as_json(the_visitor().seat)
    return the_table().tap(game_id, name, version=version).as_json(the_visitor().seat)


@blueprint.post("/<game_id>/undo")
def undo(game_id: str) -> dict[str, Any]:
    snapshot, version = open_game(game_id), _version()
    the_visitor().check_acts_for(*snapshot.step.players - snapshot.game.computers)
    if version is None and not the_visitor().acts_for_all:
        # Someone else may move between the check above and the undo.
        version = snapshot.version
    return the_table().undo(game_id, version=version).as_json(the_visitor().seat)


@blueprint.post("/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    the_visitor().check_starts_games()
    played = open_game(game_id)
    rules = played.game.rules_after(played.state).as_json()
    return _created(the_table().start(Record.of(played.game).model_copy(update={"rules": rules})))


@blueprint.get("/<game_id>/record")
def record(game_id: str) -> Response:
    snapshot = open_game(game_id)
    response = jsonify(the_table().record(game_id).as_json())
    if "download" in request.args:
        name = f"{snapshot.game.name}-{snapshot.id}.json"
        response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _camera_on(game_id: str) -> Camera | None:
    table = the_table()
    cameras = (device for device in table.devices if isinstance(device, Camera))
    return next(cameras, None) if table.current and table.current.id == game_id else None


def _offers(snapshot: Snapshot, name: str) -> bool:
    return any(tap.name == name for tap in snapshot.game.shared_taps(snapshot.state))


def _version() -> int | None:
    return Seen.parse(json_body(), Text("The request")).version


def _created(snapshot: Snapshot) -> Response:
    response = jsonify(snapshot.as_json())
    response.status_code = 201
    response.location = url_for(".show", game_id=snapshot.id)
    return response
