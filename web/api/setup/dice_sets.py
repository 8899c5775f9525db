"""The routes that change dice sets. `?set=NAME` says which, and `in-use` is the set in use."""

import io
import time
from typing import Any

from flask import Blueprint, Response, request, send_file

from engine.data import Data
from engine.refusals import IllegalMove, Malformed
from engine.text import Text
from table.camera import Camera
from table.dice_sets.editor import DiceSetEditor
from table.photos.rolls import decoded_photo
from table.refusals import NotFound
from vision.dice import Image
from vision.sources import Kind
from vision.teaching import packed
from web.access.checks import host_only
from web.api.bodies import body_bytes, json_body
from web.context import the_table
from web.faces import face_called

blueprint = Blueprint("teaching_api", __name__, url_prefix="/api/sets")

OLDEST_FRAME = 1.0
"""Seconds. An older frame may show the face that was taught before."""


class Choice(Data):
    name: str | None = None


class Lesson(Data):
    face: str


class Forgetting(Data):
    examples: list[str]


@blueprint.get("")
@host_only
def list_sets() -> dict[str, Any]:
    dice_sets = the_table().dice_sets
    return {
        "sets": dice_sets.store.names(),
        "in_use": dice_sets.store.find(dice_sets.name_in_use() or ""),
    }


@blueprint.post("")
@host_only
def begin_set() -> dict[str, Any]:
    _teaching().begin(Choice.parse(json_body(), Text("The dice set")).name or "")
    return list_sets()


@blueprint.put("/in-use")
@host_only
def use_set() -> dict[str, Any]:
    _teaching().use(Choice.parse(json_body(), Text("The dice set")).name)
    return list_sets()


@blueprint.delete("/in-use")
@blueprint.delete("")
@host_only
def delete_set() -> dict[str, Any]:
    if request.path.endswith("/in-use") and list_sets()["in_use"] is None:
        return list_sets()
    _teaching().delete(_named_set())
    return list_sets()


@blueprint.post("/deleted/<deleted_id>/restore")
@host_only
def restore_set(deleted_id: str) -> dict[str, Any]:
    _teaching().restore(deleted_id)
    return list_sets()


@blueprint.post("/archive")
@host_only
def import_set() -> dict[str, Any]:
    _teaching().import_set(body_bytes())
    return list_sets()


@blueprint.get("/in-use/archive")
@blueprint.get("/archive")
@host_only
def export_set() -> Response:
    dice_set = _teaching().open(_named_set())
    name = "".join(letter if letter.isalnum() else "-" for letter in dice_set.name)
    return send_file(io.BytesIO(packed(dice_set)), as_attachment=True, download_name=f"{name}.zip")


@blueprint.post("/in-use/examples")
@blueprint.post("/examples")
@host_only
def learn_from_camera() -> dict[str, int]:
    face = face_called(Lesson.parse(json_body(), Text("The face")).face)
    return {"added": _teaching().learn(_named_set(), face, _present_picture())}


@blueprint.post("/in-use/photos")
@blueprint.post("/photos")
@host_only
def learn_from_photo() -> dict[str, int]:
    face = face_called(request.args.get("face", ""))
    return {"added": _teaching().learn(_named_set(), face, decoded_photo(body_bytes()))}


@blueprint.delete("/in-use/examples")
@blueprint.delete("/examples")
@host_only
def forget_examples() -> dict[str, Any]:
    _teaching().forget(_named_set(), Forgetting.parse(json_body(), Text("The examples")).examples)
    return list_sets()


@blueprint.get("/in-use/examples/<example_id>.png")
@blueprint.get("/examples/<example_id>.png")
@host_only
def example_picture(example_id: str) -> Response:
    for example in _teaching().open(_named_set()).examples:
        if example.id == example_id:
            headers = {"Cache-Control": "private, max-age=86400"}
            return Response(example.png, mimetype="image/png", headers=headers)
    raise NotFound(Text("That picture is no longer kept."))


def _teaching() -> DiceSetEditor:
    return DiceSetEditor(the_table())


def _named_set() -> str:
    if name := request.args.get("set"):
        return name
    if "/in-use" not in request.path:
        raise Malformed(Text("Name the dice set, as in ?set=NAME."))
    if name := the_table().dice_sets.name_in_use():
        return name
    raise IllegalMove(Text("Name a new dice set first, or choose one."))


def _present_picture() -> Image:
    camera = the_table().device(Camera)
    view, frame = camera.view, camera.frame
    if view.kind is Kind.PRACTICE:
        raise IllegalMove(Text("Simulated dice teach nothing. Use a real camera, or a photo."))
    if frame is None or view.kind is None:
        raise IllegalMove(Text("The camera shows nothing. Set it up, or teach from a photo."))
    old = view.kind.live and time.monotonic() - frame.time > OLDEST_FRAME
    if old or view.trouble or view.status == "ended":
        raise IllegalMove(
            Text("The camera has stopped sending pictures. Check it, or teach from a photo.")
        )
    return frame.image
