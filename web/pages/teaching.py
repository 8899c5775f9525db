"""The page on which an owner teaches their dice, and its routes."""

import io
from typing import TYPE_CHECKING

from flask import Blueprint, Response, render_template, request, send_file

from engine.data import Data
from engine.refusals import IllegalMove, Refusal
from engine.text import Text
from table.camera import Camera
from table.photos import decoded_photo
from table.refusals import NotFound
from web.access import host_only
from web.bodies import body_bytes, json_body
from web.context import the_table
from web.fragments import fragment
from web.language import say
from web.menu import MenuItem

if TYPE_CHECKING:
    from table.teaching import Teaching

blueprint = Blueprint("teaching", __name__)
MENU = MenuItem(Text("Teach dice"), "teaching.page", icon="die", order=25, host_only=True)
SYMBOLS = {"sword": Text("Sword"), "shield": Text("Shield"), "bag": Text("Bag")}


class Choice(Data):
    name: str | None = None


class Lesson(Data):
    face: str


class Forgetting(Data):
    examples: list[str]


def _teaching() -> "Teaching":
    # Imported here, so that the first page does not wait for the models' libraries.
    from table.teaching import Teaching

    return Teaching(the_table())


def _symbol_names() -> dict[str, str]:
    return {face: say(name).lower() for face, name in SYMBOLS.items()}


def _face_called(name: str) -> str:
    """Whoever teaches “espada” means the sword that Dice Fights counts."""
    faces = {called: face for face, called in _symbol_names().items()}
    return faces.get(name.strip().lower(), name)


@blueprint.get("/teaching")
@host_only
def page() -> str:
    has_camera = any(isinstance(device, Camera) for device in the_table().devices)
    return render_template("teaching/page.html", has_camera=has_camera)


@fragment("teaching-sets", on=("teaching",), host_only=True)
def sets_fragment() -> str:
    return render_template("teaching/sets.html", teaching=_teaching())


@fragment("teaching-faces", on=("teaching",), host_only=True)
def faces_fragment() -> str:
    from vision.teaching.check import ENOUGH_EXAMPLES

    teaching = _teaching()
    try:
        dice_set = teaching.in_use() if teaching.name_in_use else None
    except Refusal as refusal:
        return render_template("teaching/faces.html", trouble=refusal.text)
    return render_template(
        "teaching/faces.html", dice_set=dice_set, enough=ENOUGH_EXAMPLES, symbols=_symbol_names()
    )


@blueprint.get("/teaching/check")
@host_only
def check_dialog() -> str:
    from vision.teaching.check import check

    return render_template("teaching/check.html", reports=check(_teaching().in_use()))


@blueprint.get("/teaching/stickers")
def stickers() -> str:
    from vision.artwork import svg_path

    side = min(max(request.args.get("mm", 13, int), 8), 40)
    paths = {symbol: svg_path(symbol) for symbol in SYMBOLS}
    return render_template("teaching/stickers.html", side=side, paths=paths)


@blueprint.get("/api/sets")
@host_only
def list_sets() -> dict[str, object]:
    teaching = _teaching()
    return {"sets": teaching.names, "in_use": teaching.name_in_use}


@blueprint.post("/api/sets")
@host_only
def begin_set() -> dict[str, object]:
    _teaching().begin(Choice.parse(json_body(), Text("The dice set")).name or "")
    return list_sets()


@blueprint.post("/api/sets/archive")
@host_only
def import_set() -> dict[str, object]:
    _teaching().take_in(body_bytes())
    return list_sets()


@blueprint.put("/api/sets/in-use")
@host_only
def use_set() -> dict[str, object]:
    _teaching().use(Choice.parse(json_body(), Text("The dice set")).name)
    return list_sets()


@blueprint.delete("/api/sets/in-use")
@host_only
def discard_set() -> dict[str, object]:
    _teaching().discard()
    return list_sets()


@blueprint.get("/api/sets/in-use/archive")
@host_only
def export_set() -> Response:
    from vision.teaching import packed

    dice_set = _teaching().in_use()
    name = "".join(letter if letter.isalnum() else "-" for letter in dice_set.name)
    return send_file(io.BytesIO(packed(dice_set)), as_attachment=True, download_name=f"{name}.zip")


@blueprint.post("/api/sets/in-use/examples")
@host_only
def learn_from_camera() -> dict[str, int]:
    lesson = Lesson.parse(json_body(), Text("The face"))
    frame = the_table().device(Camera).frame
    if frame is None:
        raise IllegalMove(Text("The camera shows nothing. Set it up, or teach from a photo."))
    return {"added": _teaching().learn(_face_called(lesson.face), frame.image)}


@blueprint.post("/api/sets/in-use/photos")
@host_only
def learn_from_photo() -> dict[str, int]:
    face = _face_called(request.args.get("face", ""))
    return {"added": _teaching().learn(face, decoded_photo(body_bytes()))}


@blueprint.delete("/api/sets/in-use/examples")
@host_only
def forget_examples() -> dict[str, object]:
    _teaching().forget(Forgetting.parse(json_body(), Text("The examples")).examples)
    return list_sets()


@blueprint.get("/api/sets/in-use/examples/<example_id>.png")
@host_only
def example_picture(example_id: str) -> Response:
    for example in _teaching().in_use().examples:
        if example.id == example_id:
            headers = {"Cache-Control": "private, max-age=86400"}
            return Response(example.png, mimetype="image/png", headers=headers)
    raise NotFound(Text("That picture is no longer kept."))
