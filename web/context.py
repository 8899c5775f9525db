"""The table, the visitor and the game of the present request."""

from flask import current_app, g
from flask.sansio.app import App

from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.table import Table
from dicekeeper.web.access.visitors import Site, Visitor


def table_of(app: App) -> Table:
    table: Table = app.extensions["table"]
    return table


def the_table() -> Table:
    return table_of(current_app)


def the_site() -> Site:
    site: Site = current_app.extensions["site"]
    return site


def the_visitor() -> Visitor:
    visitor: Visitor = g.visitor
    return visitor


def the_snapshot() -> Snapshot | None:
    """The current game as it stood when the visitor's seat was looked up."""
    snapshot: Snapshot | None = g.snapshot
    return snapshot
