"""The camera's pictures, its set-up, and the taps that answer its questions."""

import time
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from flask import Blueprint, Response, request
from pydantic import Field

from engine.data import Data, Whole, Word
from engine.refusals import Malformed
from engine.text import Text, verbatim
from table.camera import Camera
from table.camera.scoring.session import Question
from table.camera.settings import MOST_ZONES, Zone
from table.dice_sets.editor import DiceSetEditor
from table.refusals import NotFound
from vision.frames import Frame
from vision.pictures import BadPicture, decode_picture, encode_jpeg, shrunk
from vision.reading.crops import crop
from web.access.checks import host_only
from web.api.bodies import MEGABYTE, body_bytes, json_body
from web.context import the_table, the_visitor

blueprint = Blueprint("camera_api", __name__, url_prefix="/api/camera")

PICTURE_SIDES = (640, 1280)
LARGEST_FRAME, LONGEST_SIDE = 8 * MEGABYTE, 1920


class Zones(Data):
    zones: Annotated[tuple[Zone, ...], Field(min_length=1, max_length=MOST_ZONES)]


class DiceSetChoice(Data):
    name: str | None = None


class Switch(Data):
    on: bool


class Player(Data):
    player: Whole


class Acceptance(Player):
    separately: bool = False


class PracticeThrow(Player):
    again: tuple[Whole, ...] = ()


class Face(Data):
    face: Word | None


@blueprint.get("/picture.jpg")
def picture() -> Response:
    """`after` is the tag of the picture that the page has, and `side` the size that it wants."""
    frame = _camera().frame
    tag = f"{frame.time:.4f}" if frame else ""
    if frame is None or request.args.get("after") == tag:
        return Response(status=204)
    side = PICTURE_SIDES[request.args.get("side", PICTURE_SIDES[1], int) > PICTURE_SIDES[0]]
    return Response(_jpeg(frame, side), mimetype="image/jpeg", headers={"Picture-Tag": tag})


@blueprint.post("/frames")
def frames() -> Mapping[str, object]:
    try:
        image = decode_picture(body_bytes(LARGEST_FRAME), "The frame")
    except BadPicture as error:
        raise Malformed(verbatim(str(error))) from error
    _camera().receive(shrunk(image, LONGEST_SIDE), request.args.get("sender", ""))
    return _camera().health()


@blueprint.post("/settings")
@host_only
def set_up() -> Mapping[str, object]:
    if not isinstance(changes := json_body(), dict):
        raise Malformed(Text("The set-up must be an object, in curly brackets."))
    _camera().set_up(changes)
    return _camera().health()


@blueprint.put("/zones")
@host_only
def draw_zones() -> Mapping[str, object]:
    drawn = Zones.parse(json_body(), Text("The zones")).zones
    others = [zones for zones in _camera().settings.zones if len(zones) != len(drawn)]
    _camera().set_up({"zones": [*others, drawn]})
    return _camera().health()


@blueprint.post("/zones/confirm")
def confirm_zones() -> Mapping[str, object]:
    """After the camera was turned too far to follow."""
    the_visitor().check_acts_for(
        *range(len(game.game.players) if (game := the_table().current) else 0)
    )
    _camera().take_zones_as_they_are()
    return _camera().health()


@blueprint.get("/decisions/<int:number>.jpg")
def decision_picture(number: int) -> Response:
    if (jpeg := _camera().decisions.picture(number)) is None:
        raise NotFound(Text("That picture is no longer kept."))
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.get("/recording.mp4")
def recording() -> Response:
    response = Response(_camera().recording(), mimetype="video/mp4")
    name = time.strftime("dicekeeper-%Y-%m-%d-%H%M%S.mp4")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post("/dice-set")
@host_only
def use_dice_set() -> Mapping[str, object]:
    DiceSetEditor(the_table()).use(DiceSetChoice.parse(json_body(), Text("The request")).name)
    return _camera().health()


@blueprint.post("/test")
@host_only
def test_throws() -> Mapping[str, object]:
    _camera().test_throws(testing=Switch.parse(json_body(), Text("The request")).on)
    return _camera().health()


@blueprint.get("/questions/<int:number>/dice/<int:slot>.jpg")
def die_picture(number: int, slot: int) -> Response:
    question = _question(number)
    die = question.slot(slot).die
    assert die is not None, "only slots below 0 have no die"
    close_up = crop(question.proposal.throw.frame.image, die.box, side=160, margin=1.25)
    return Response(encode_jpeg(close_up), mimetype="image/jpeg")


@blueprint.post("/questions/<int:number>/dice/<int(signed=True):slot>")
def tell(number: int, slot: int) -> Mapping[str, object]:
    the_visitor().check_acts_for(_question(number).proposal.player)
    _camera().tell(number, slot, Face.parse(json_body(), Text("The answer")).face)
    return _camera().health()


@blueprint.post("/questions/<int:number>/dice/<int:slot>/apart")
def set_apart(number: int, slot: int) -> Mapping[str, object]:
    the_visitor().check_acts_for(_question(number).proposal.player)
    _camera().set_apart(number, slot)
    return _camera().health()


@blueprint.post("/questions/<int:number>")
def accept(number: int) -> Mapping[str, object]:
    answer = Acceptance.parse(json_body(), Text("The answer"))
    _camera().accept(number, _acting(answer), separately=answer.separately)
    return _camera().health()


@blueprint.delete("/questions/<int:number>")
def dismiss(number: int) -> Mapping[str, object]:
    players = _camera().view.concerned_by(number)
    if not any(map(the_visitor().acts_for, players)):
        the_visitor().check_acts_for(*players)
    _camera().dismiss(number)
    return _camera().health()


@blueprint.post("/look")
def read_as_they_lie() -> Mapping[str, object]:
    _camera().read_as_they_lie(_acting(Player.parse(json_body(), Text("The request"))))
    return _camera().health()


@blueprint.post("/practice")
def throw_practice_dice() -> Mapping[str, object]:
    throw = PracticeThrow.parse(json_body(), Text("The throw"))
    _camera().throw_practice_dice(_acting(throw), throw.again)
    return _camera().health()


@blueprint.post("/trackers")
def follow_trackers() -> Mapping[str, object]:
    """For all the players whom the visitor acts for."""
    the_visitor().check_acts_for()
    players = {note.tracker.player for note in _camera().view.disagreements}
    _camera().follow_trackers(set(filter(the_visitor().acts_for, players)))
    return _camera().health()


def _camera() -> Camera:
    return the_table().device(Camera)


def _acting(request: Player) -> int:
    the_visitor().check_acts_for(request.player)
    return request.player


def _question(number: int) -> Question:
    return _camera().view.question(number)


@lru_cache(maxsize=len(PICTURE_SIDES))
def _jpeg(frame: Frame, side: int) -> bytes:
    """Every open page asks for the same one."""
    return encode_jpeg(frame.image, longest_side=side, quality=78)
