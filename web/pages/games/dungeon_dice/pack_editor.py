"""Reading, editing, importing and exporting the two packs."""

from io import BytesIO
from typing import Any

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from engine.data import Data, quoted
from engine.dungeon_dice import terms
from engine.dungeon_dice.options import Dice
from engine.dungeon_dice.packs.dice import DieName, Kind
from engine.dungeon_dice.packs.files import PACKS
from engine.dungeon_dice.packs.pack import Pack, by_field
from engine.json_text import as_json_file
from engine.refusals import Malformed
from engine.text import Text
from table.refusals import NotFound
from table.store.rule_data import StoredRules, parse_rules
from web.access.checks import host_only
from web.api.bodies import MEGABYTE, body_bytes, json_body
from web.context import the_table
from web.pages.games.dungeon_dice import glossary

blueprint = Blueprint("packs", __name__)

PAGE = "/packs/<any(practice, box):name>"
API = f"/api{PAGE}"


class Entry(Data):
    name: DieName
    die: dict[str, Any] | None = None


@blueprint.app_template_global("dungeon_pack")
def opened(name: str) -> StoredRules[Pack]:
    return the_table().rule_data.describe(PACKS, name)


@blueprint.get(PAGE)
@host_only
def page(name: str) -> str:
    return _render("pack", name, opened=opened(name))


@blueprint.get(f"{PAGE}/die")
@host_only
def die_page(name: str) -> str:
    if (die := request.args.get("die")) is not None:
        return _render(
            "die",
            name,
            die=die,
            entry=_kind(the_table().rule_data.open(PACKS, name), die).model_dump(),
        )
    sort = request.args.get("sort", "")
    if sort not in tuple(terms.Sort):
        raise NotFound(Text("There is nothing at this address."))
    blank = Kind.model_construct(sort=terms.Sort(sort))
    return _render("die", name, die=None, entry=blank.model_dump())


@blueprint.get(API)
def export(name: str) -> Response:
    file = BytesIO(as_json_file(the_table().rule_data.open(PACKS, name)))
    return send_file(file, as_attachment=True, download_name=f"dungeon-dice-{name}.json")


@blueprint.put(API)
@host_only
def replace(name: str) -> dict[str, Any]:
    return (
        the_table()
        .rule_data.save(PACKS, name, parse_rules(PACKS, body_bytes(MEGABYTE), Text("The pack")))
        .as_json()
    )


@blueprint.patch(API)
@host_only
def amend(name: str) -> dict[str, Any]:
    """Replaces only the fields that are given."""
    changes = json_body()
    if not isinstance(changes, dict):
        raise Malformed(Text("Send the fields to change as an object, in curly brackets."))
    return the_table().rule_data.change(PACKS, name, lambda pack: pack.changed(changes)).as_json()


@blueprint.delete(API)
@host_only
def reset(name: str) -> dict[str, Any]:
    the_table().rule_data.delete(PACKS, name)
    return the_table().rule_data.open(PACKS, name).as_json()


@blueprint.route(f"{API}/dice", methods=["POST", "PATCH", "DELETE"])
@host_only
def edit_die(name: str) -> dict[str, Any]:
    entry = Entry.parse(json_body(), Text("The die"))
    return (
        the_table()
        .rule_data.change(PACKS, name, lambda pack: _edited(pack, entry, request.method))
        .as_json()
    )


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


def _render(template: str, name: str, **context: object) -> str:
    shared = {"name": name, "real": name == Dice.BOX, "terms": terms, "glossary": glossary}
    return render_template(f"dungeon-dice/{template}.html", **shared, **context)
