"""Pictures in and out: a photo as a roll, the question about it, and the picture that it keeps."""

from typing import Annotated, Any

from flask import Blueprint, Response, render_template, request, url_for
from pydantic import Field

from engine.data import Data, Whole, Word
from engine.refusals import Malformed
from engine.text import Text
from table.photos.recent import Photo
from table.photos.rolls import Answer, PhotoRoll, play_photo
from table.refusals import NotFound
from web.access.checks import open_game
from web.api.bodies import body_bytes, json_body
from web.api.play.requests import MOST_DICE, Seen
from web.context import the_table, the_visitor
from web.faces import face_called
from web.language import say
from web.pages.play.photo_dialog import PhotoQuestion

blueprint = Blueprint("photos", __name__)

Face = Annotated[Word, Field(max_length=80)]
Faces = Annotated[tuple[Face, ...], Field(max_length=MOST_DICE)]


class PhotoQuery(Seen):
    player: Whole
    move: str | None = None
    box: str | None = None
    faces: Faces = ()
    missed: Faces = ()


class GroupAnswer(Data):
    places: tuple[Whole, ...]
    face: Face | None = None
    """None leaves the dice out."""
    other: Face | None = None
    """A face that was typed in, which goes before the one that is ticked."""


class DialogAnswer(Seen):
    player: Whole
    groups: Annotated[dict[str, GroupAnswer], Field(max_length=MOST_DICE)]


@blueprint.post("/api/games/<game_id>/photo")
def roll(game_id: str) -> dict[str, Any]:
    snapshot = open_game(game_id)
    given = {key: value for key, value in request.args.items() if value and key != "token"}
    lists: dict[str, object] = {key: _listed(key) for key in ("faces", "missed") if key in given}
    query = PhotoQuery.parse({**given, **lists}, Text("The query"))
    the_visitor().check_acts_for(query.player)
    snapshot.check_fresh(query.version, query.player)
    answer = Answer(query.faces, query.missed) if lists else None
    photo = play_photo(
        the_table(), snapshot, query.player, _body(), move=query.move, box=query.box, answer=answer
    )
    return _described(photo, query.player)


@blueprint.get("/games/<game_id>/players/<int:player>/photos/<photo_id>")
def question_dialog(game_id: str, player: int, photo_id: str) -> str:
    snapshot, photo = open_game(game_id), _recent(photo_id)
    taught = the_table().dice_sets.taught_faces(snapshot.game)
    question = PhotoQuestion.about(photo, snapshot, player, taught, apart="apart" in request.args)
    return render_template("dialogs/photo.html", snapshot=snapshot, photo=photo, question=question)


@blueprint.post("/games/<game_id>/photos/<photo_id>/answer")
def answer_dialog(game_id: str, photo_id: str) -> dict[str, Any]:
    """The same as `faces`, without sending the photo again."""
    snapshot, photo = open_game(game_id), _recent(photo_id)
    form = DialogAnswer.parse(json_body(), Text("The roll"))
    the_visitor().check_acts_for(form.player)
    snapshot.check_fresh(form.version, form.player)
    said = [
        (group.places, face_called(group.other) if group.other else group.face)
        for group in form.groups.values()
    ]
    faces = {place: face for places, face in said for place in places}
    answer = Answer(
        [faces.get(place) for place in range(len(photo.dice))],
        [face for places, face in said if face and not places],
    )
    played = play_photo(the_table(), snapshot, form.player, photo.data, answer=answer)
    return _described(played, form.player)


@blueprint.get("/photos/<photo_id>/dice/<int:place>.jpg")
def die_picture(photo_id: str, place: int) -> Response:
    thumbnails = _recent(photo_id).thumbnails
    if place >= len(thumbnails):
        raise NotFound(Text("That picture is no longer kept."))
    return Response(thumbnails[place], mimetype="image/jpeg")


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    jpeg = the_table().pictures.read(name)
    if jpeg is None:
        raise NotFound(Text("That picture is no longer kept."))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


def _described(played: PhotoRoll, player: int) -> dict[str, Any]:
    where: dict[str, Any] = {"game_id": played.snapshot.id, "photo_id": played.photo.id}
    asks = played.doubt and (played.faces or played.snapshot.awaited_roll(player).handfuls)
    return {
        **played.snapshot.as_json(the_visitor().seat),
        "dice": [die.as_json() for die in played.photo.dice],
        "faces": played.faces,
        "applied": played.doubt is None,
        "reason": played.doubt and say(played.doubt),
        "question": url_for(".question_dialog", player=player, **where) if asks else None,
    }


def _recent(photo_id: str) -> Photo:
    if photo := the_table().recent_photos.get(photo_id):
        return photo
    raise NotFound(Text("That photo is no longer kept. Send it again."))


def _listed(key: str) -> list[str]:
    """Faces with commas between them, or the key once for each face."""
    values = request.args.getlist(key)
    faces = values if len(values) > 1 else values[0].split(",")
    if any(face.isspace() for face in faces):
        raise Malformed(Text("One face is only a space. In an address, write + as %2B."))
    return faces


def _body() -> bytes:
    """The body itself, or the file in it if it was sent as a form (`curl -F`)."""
    if request.mimetype == "multipart/form-data":
        return next((file.read() for file in request.files.values()), b"")
    return body_bytes()
