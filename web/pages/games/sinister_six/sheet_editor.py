"""The pages on which an owner lists sheets, and copies out a printed one."""

from collections.abc import Iterator
from io import BytesIO

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from engine.json_text import as_json_file
from engine.record import MAX_NAME_LENGTH
from engine.sinister_six import sheet as printed
from engine.sinister_six import words
from engine.sinister_six.sheet import NUMBERS, Ability, Sheet
from engine.sinister_six.sheet_files import SHEETS
from engine.text import Text
from table.store.rule_data import StoredRules, parse_rules
from web.access.checks import host_only
from web.api.bodies import MEGABYTE, body_bytes
from web.context import the_table
from web.pages.games.sinister_six.board import Board

blueprint = Blueprint("sinister_six", __name__)
blueprint.add_app_template_global(Board, "sinister_board")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(sinister_words=words))


@blueprint.app_template_global("sinister_sheets")
def _entries() -> list[StoredRules[Sheet]]:
    own = the_table().rule_data.own(SHEETS)
    return sorted(own, key=lambda each: each.rules.name.casefold() if each.rules else "")


@blueprint.get("/sheets")
@host_only
def page() -> str:
    return render_template("sinister-six/sheets.html")


@blueprint.get("/sheets/new")
@host_only
def new() -> str:
    model = request.args.get("like")
    return sheet_form(the_table().rule_data.open(SHEETS, model) if model else None)


@blueprint.get("/sheets/<sheet_id>")
@host_only
def edit(sheet_id: str) -> str:
    return sheet_form(the_table().rule_data.open(SHEETS, sheet_id), replacing=sheet_id)


@blueprint.get("/api/sheets")
def listing() -> list[dict[str, str | None]]:
    return [_named(each.name, each.rules) for each in _entries() if each.rules]


@blueprint.get("/api/sheets/<sheet_id>")
def export(sheet_id: str) -> Response:
    sheet = the_table().rule_data.open(SHEETS, sheet_id)
    name = "".join(letter if letter.isalnum() else "-" for letter in sheet.name)
    return send_file(BytesIO(as_json_file(sheet)), as_attachment=True, download_name=f"{name}.json")


@blueprint.post("/api/sheets")
@host_only
def add() -> tuple[dict[str, str | None], int]:
    return _named(*the_table().rule_data.add(SHEETS, _sent_sheet())), 201


@blueprint.put("/api/sheets/<sheet_id>")
@host_only
def replace(sheet_id: str) -> dict[str, str | None]:
    the_table().rule_data.check_own(SHEETS, sheet_id)
    return _named(sheet_id, the_table().rule_data.save(SHEETS, sheet_id, _sent_sheet()))


@blueprint.delete("/api/sheets/<sheet_id>")
@host_only
def delete(sheet_id: str) -> dict[str, str]:
    the_table().rule_data.check_own(SHEETS, sheet_id)
    the_table().rule_data.delete(SHEETS, sheet_id)
    return {"id": sheet_id}


def _sent_sheet() -> Sheet:
    return parse_rules(SHEETS, body_bytes(MEGABYTE), Text("The sheet"))


def _named(sheet_id: str, sheet: Sheet) -> dict[str, str | None]:
    return {"id": sheet_id, "name": sheet.name}


# A new form starts from these alone, so that no invented number is left in by mistake.
FROM_THE_RULEBOOK = {
    "strength.start": 8,
    "combat.start": 3,
    "toughness.0.gain": 3,
    "toughness.1.gain": 3,
}
# What the page's script fills with the fields. It cannot tell from a name where a list belongs.
SKELETON = {
    **{ability.value: [] for ability in Ability},
    "city": [],
    "villains": [{"number": number, "boxes": []} for number in NUMBERS],
}


def sheet_form(sheet: Sheet | None, replacing: str | None = None) -> str:
    entered = dict(_by_path(sheet.as_json())) if sheet else dict(FROM_THE_RULEBOOK)
    if replacing is None:
        entered.pop("name", None)
    return render_template(
        "sinister-six/form.html",
        entered=entered,
        sheet_id=replacing,
        skeleton=SKELETON,
        printed=printed,
        longest_name=MAX_NAME_LENGTH,
    )


def _by_path(value: object, *path: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _by_path(part, *path, step)
    else:
        yield ".".join(map(str, path)), value
