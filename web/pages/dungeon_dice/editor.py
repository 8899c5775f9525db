"""Reading, editing, importing and exporting the two packs."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from engine.data import Data, quoted
from engine.dungeon_dice import terms
from engine.dungeon_dice.options import Dice
from engine.dungeon_dice.packs.dice import DieName, Kind
from engine.dungeon_dice.packs.pack import Pack, by_field
from engine.refusals import Malformed, Refusal
from engine.text import Text
from table.refusals import NotFound
from web.access import host_only
from web.bodies import MEGABYTE, body_bytes, json_body
from web.context import the_table
from web.pages.dungeon_dice import glossary
from web.pages.dungeon_dice.shelf import PACK_FILES, StoredPack
from web.rule_files import as_file

blueprint = Blueprint("packs", __name__)

PAGE = "/packs/<any(practice, box):name>"
API = f"/api{PAGE}"


class Entry(Data):
    name: DieName
    die: dict[str, Any] | None = None


@dataclass(frozen=True)
class Opened:
    """A pack, or what is wrong with its file."""

    name: str
    edited: bool
    pack: Pack | None = None
    problem: Text | None = None


@blueprint.app_template_global("dungeon_pack")
def opened(name: str) -> Opened:
    stored = _stored(name)
    try:
        return Opened(name, stored.edited, stored.open())
    except Refusal as refusal:
        return Opened(name, True, problem=refusal.text)


@blueprint.get(PAGE)
@host_only
def page(name: str) -> str:
    return _render("pack", name, opened=opened(name))


@blueprint.get(f"{PAGE}/die")
@host_only
def die_page(name: str) -> str:
    if (die := request.args.get("die")) is not None:
        return _render("die", name, die=die, entry=_kind(_stored(name).open(), die).model_dump())
    sort = request.args.get("sort", "")
    if sort not in tuple(terms.Sort):
        raise NotFound(Text("There is nothing at this address."))
    blank = Kind.model_construct(sort=terms.Sort(sort))
    return _render("die", name, die=None, entry=blank.model_dump())


@blueprint.get(API)
def export(name: str) -> Response:
    file = BytesIO(as_file(_stored(name).open()))
    return send_file(file, as_attachment=True, download_name=f"dungeon-dice-{name}.json")


@blueprint.put(API)
@host_only
def replace(name: str) -> dict[str, Any]:
    return _stored(name).save(PACK_FILES.read(body_bytes(MEGABYTE), Text("The pack"))).as_json()


@blueprint.patch(API)
@host_only
def amend(name: str) -> dict[str, Any]:
    """Replaces only the fields that are given."""
    changes = json_body()
    if not isinstance(changes, dict):
        raise Malformed(Text("Send the fields to change as an object, in curly brackets."))
    return _stored(name).change(lambda pack: pack.changed(changes)).as_json()


@blueprint.delete(API)
@host_only
def reset(name: str) -> dict[str, Any]:
    _stored(name).reset()
    return _stored(name).open().as_json()


@blueprint.route(f"{API}/dice", methods=["POST", "PATCH", "DELETE"])
@host_only
def edit_die(name: str) -> dict[str, Any]:
    entry = Entry.parse(json_body(), Text("The die"))
    return _stored(name).change(lambda pack: _edited(pack, entry, request.method)).as_json()


def _edited(pack: Pack, entry: Entry, method: str) -> Pack:
    dice = pack.as_json()["dice"]
    if method == "POST" and entry.name in dice:
        raise Malformed(Text("The pack already has a die called “{die}”.", die=entry.name))
    before = {} if method == "POST" else _kind(pack, entry.name).as_json()
    dice[entry.name] = before | by_field(entry.die or {})
    if method == "DELETE":
        del dice[entry.name]
    return pack.changed({"dice": dice})


def _kind(pack: Pack, die: str) -> Kind:
    if die not in pack.dice:
        raise NotFound(Text("The pack has no die called “{die}”.", die=quoted(die)))
    return pack.dice[die]


def _stored(name: str) -> StoredPack:
    return StoredPack(the_table().folder, Dice(name))


def _render(template: str, name: str, **context: object) -> str:
    shared = {"name": name, "real": name == Dice.BOX, "terms": terms, "glossary": glossary}
    return render_template(f"dungeon-dice/{template}.html", **shared, **context)
