"""Pictures in and out: a photo as a roll, and the picture that a roll keeps."""

from typing import Any

from flask import Blueprint, Response, request

from engine.data import Whole
from engine.text import Text
from table.photos import play_photo
from table.refusals import NotFound
from web.access import open_game
from web.bodies import body_bytes
from web.context import the_table, the_visitor
from web.language import say
from web.requests import Seen

blueprint = Blueprint("photos", __name__)


class PhotoQuery(Seen):
    player: Whole
    move: str | None = None
    box: str | None = None


@blueprint.post("/api/games/<game_id>/photo")
def roll(game_id: str) -> dict[str, Any]:
    snapshot = open_game(game_id)
    given = {key: value for key, value in request.args.items() if value and key != "token"}
    query = PhotoQuery.parse(given, Text("The query"))
    the_visitor().check_acts_for(query.player)
    snapshot.check_fresh(query.version, query.player)
    photo = play_photo(
        the_table(), snapshot, query.player, _photo(), move=query.move, box=query.box
    )
    return {
        **photo.snapshot.as_json(the_visitor().seat),
        "dice": [die.as_json() for die in photo.seen],
        "faces": photo.faces,
        "applied": photo.doubt is None,
        "reason": photo.doubt and say(photo.doubt),
    }


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    jpeg = the_table().pictures.read(name)
    if jpeg is None:
        raise NotFound(Text("That picture is no longer kept."))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


def _photo() -> bytes:
    """The body itself, or the file in it if it was sent as a form (`curl -F`)."""
    if request.mimetype == "multipart/form-data":
        return next((file.read() for file in request.files.values()), b"")
    return body_bytes()
