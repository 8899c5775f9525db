"""Entering, importing and exporting sheets."""

from io import BytesIO

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from engine.sinister_six import words
from engine.sinister_six.sheet import Sheet
from engine.text import Text
from web.access import host_only
from web.bodies import MEGABYTE, body_bytes
from web.context import the_table
from web.pages.sinister_six.binder import SHEET_FILES, Binder, Entry
from web.pages.sinister_six.board import Board
from web.pages.sinister_six.form import sheet_form
from web.rule_files import as_file

blueprint = Blueprint("sinister_six", __name__)
blueprint.add_app_template_global(Board, "sinister_board")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(sinister_words=words))


@blueprint.app_template_global("sinister_sheets")
def _entries() -> list[Entry]:
    return _binder().entries()


@blueprint.get("/sheets")
@host_only
def page() -> str:
    return render_template("sinister-six/sheets.html")


@blueprint.get("/sheets/new")
@host_only
def new() -> str:
    model = request.args.get("like")
    return sheet_form(_binder().open(model) if model else None)


@blueprint.get("/sheets/<sheet_id>")
@host_only
def edit(sheet_id: str) -> str:
    return sheet_form(_binder().open(sheet_id), replacing=sheet_id)


@blueprint.get("/api/sheets")
def listing() -> list[dict[str, str | None]]:
    return [_named(entry) for entry in _entries() if entry.sheet]


@blueprint.get("/api/sheets/<sheet_id>")
def export(sheet_id: str) -> Response:
    sheet = _binder().open(sheet_id)
    name = "".join(letter if letter.isalnum() else "-" for letter in sheet.name)
    return send_file(BytesIO(as_file(sheet)), as_attachment=True, download_name=f"{name}.json")


@blueprint.post("/api/sheets")
@host_only
def add() -> tuple[dict[str, str | None], int]:
    return _named(_binder().add(_sent_sheet())), 201


@blueprint.put("/api/sheets/<sheet_id>")
@host_only
def replace(sheet_id: str) -> dict[str, str | None]:
    return _named(_binder().replace(sheet_id, _sent_sheet()))


@blueprint.delete("/api/sheets/<sheet_id>")
@host_only
def delete(sheet_id: str) -> dict[str, str]:
    _binder().delete(sheet_id)
    return {"id": sheet_id}


def _binder() -> Binder:
    return Binder(the_table().folder / "sheets")


def _sent_sheet() -> Sheet:
    return SHEET_FILES.read(body_bytes(MEGABYTE), Text("The sheet"))


def _named(entry: Entry) -> dict[str, str | None]:
    return {"id": entry.id, "name": entry.sheet.name if entry.sheet else None}
