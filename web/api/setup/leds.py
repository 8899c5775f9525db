"""Setting up LED boards, for the LED page and for scripts. Only the host may."""

from typing import Annotated

from flask import Blueprint
from pydantic import AfterValidator, Field

from engine.data import Data
from engine.text import Text
from firmware_bridge import Kind, Layout, Pattern, Picture, milliamps
from table.leds import Leds, summary
from table.leds.layouts import TypedLayout
from web.access.checks import host_only
from web.api.bodies import json_body
from web.context import the_snapshot, the_table

blueprint = Blueprint("leds_api", __name__, url_prefix="/api/leds")

REQUEST = Text("The request")


def _serial_port(port: str) -> str:
    if "://" in port or not port.isprintable():
        raise ValueError(Text("give the serial port of its USB cable, such as COM3"))
    return port


class NewBoard(Data):
    port: Annotated[str, Field(min_length=1, max_length=255), AfterValidator(_serial_port)]
    kind: Kind = Kind.DETECT


class Switches(Data):
    auto: bool | None = None
    on_dashboard: bool | None = None


class Showing(Data):
    pattern: Pattern


def the_leds() -> Leds:
    return the_table().device(Leds)


@blueprint.get("")
@host_only
def set_up() -> dict[str, object]:
    leds = the_leds()
    return {
        "auto": leds.auto,
        "on_dashboard": leds.settings.on_dashboard,
        "screen": leds.settings.screen.as_json(),
        "boards": [
            {**summary(each), "layout": each.layout.model_dump(mode="json")}
            for each in leds.boards()
        ],
        "ports": [
            {"port": port.device, "description": port.description, "known_as": port.known_as}
            for port in leds.ports()
        ],
    }


@blueprint.patch("")
@host_only
def switch() -> dict[str, object]:
    switches = Switches.parse(json_body(), REQUEST)
    if switches.auto is not None:
        the_leds().set_auto(switches.auto)
    if switches.on_dashboard is not None:
        the_leds().set_on_dashboard(switches.on_dashboard)
    return set_up()


@blueprint.post("/boards")
@host_only
def add_board() -> tuple[dict[str, object], int]:
    board = NewBoard.parse(json_body(), REQUEST)
    the_leds().add(board.port, board.kind)
    return set_up(), 201


@blueprint.delete("/boards/<int:board_id>")
@host_only
def remove_board(board_id: int) -> dict[str, object]:
    the_leds().remove(board_id)
    return set_up()


@blueprint.put("/boards/<int:board_id>/layout")
@host_only
def lay_out(board_id: int) -> dict[str, object]:
    the_leds().set_layout(board_id, TypedLayout.parse(json_body(), Text("The layout")))
    return set_up()


@blueprint.post("/boards/<int:board_id>/pattern")
@host_only
def play_pattern(board_id: int) -> dict[str, object]:
    the_leds().play(board_id, Showing.parse(json_body(), REQUEST).pattern)
    return set_up()


@blueprint.get("/strips")
@host_only
def strips() -> dict[str, object]:
    snapshot = the_snapshot()
    players = len(snapshot.game.players) if snapshot else 0
    return {
        str(board_id): _strip(layout, picture, players)
        for board_id, (layout, picture) in the_leds().strips().items()
    }


def _strip(layout: Layout, picture: Picture, players: int) -> dict[str, object]:
    owners = {
        layout.wired_at(led): player for player, leds in layout.stretches(players) for led in leds
    }
    wire = range(len(picture.pixels))
    return {
        "pixels": picture.pixels,
        "owners": [owners.get(led) for led in wire],
        "digits": [list(readout) for readout in picture.readouts],
        "brightness": layout.brightness,
        "milliamps": round(milliamps(picture)),
        "dimmed": picture.dimmed_for_current,
    }
