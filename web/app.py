"""The Flask application: one for each table."""

import importlib
import pkgutil

from flask import Flask, Response, request

from table.table import Table
from web import pages
from web.access import admit, from_this_computer, resolve_current_game
from web.bodies import LARGEST_BODY, check_length
from web.errors import answer_errors
from web.fragments import Drawings
from web.pace import Pace
from web.site import Site
from web.streams import Streams
from web.templating import equip_templates

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(table: Table, site: Site | None = None) -> Flask:
    app = Flask(__package__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions.update(
        table=table, site=site or Site(), streams=Streams(), drawings=Drawings(), menu=[]
    )
    equip_templates(app)
    answer_errors(app)
    pace = Pace()

    @app.before_request
    def keep_limits() -> None:
        check_length()
        if not from_this_computer():
            pace.check(request.remote_addr or "")

    app.before_request(admit)
    app.before_request(resolve_current_game)
    app.after_request(_with_headers)
    _add_pages(app)
    return app


def _add_pages(app: Flask) -> None:
    for found in pkgutil.iter_modules(pages.__path__):
        page = importlib.import_module(f"{pages.__name__}.{found.name}")
        app.register_blueprint(page.blueprint)
        if item := getattr(page, "MENU", None):
            app.extensions["menu"].append(item)
    app.extensions["menu"].sort(key=lambda item: item.order)


def _with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if request.endpoint == "static" and request.path.endswith(".js"):
        # Windows may list .js as plain text, and browsers then refuse it as a module.
        response.mimetype = "text/javascript"
    return response
