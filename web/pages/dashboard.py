"""The game as everyone sees it: whose move it is, the board and the log."""

from typing import Any

from flask import Blueprint, render_template, request

from engine.text import Text
from table.refusals import NotFound
from table.signals import GAME, SEATS
from table.snapshot import Snapshot
from web.access import open_game
from web.context import the_snapshot, the_table, the_visitor
from web.fragments import fragment
from web.news import calls, latest_news, latest_rolls
from web.pages.setup import page as setup_page

blueprint = Blueprint("dashboard", __name__)

RECENT_STEPS = 30
STEPS_ON_THE_LOG_PAGE = 5000


@blueprint.get("/")
def page() -> str:
    snapshot = the_snapshot()
    if snapshot is None:
        return setup_page()
    return render_template("dashboard/page.html", snapshot=snapshot, game=snapshot.game)


@blueprint.get("/games/<game_id>/log")
def whole_log(game_id: str) -> str:
    snapshot = open_game(game_id)
    steps = the_table().games.line(snapshot, limit=STEPS_ON_THE_LOG_PAGE)
    return render_template("dashboard/whole_log.html", steps=steps, **board_context(snapshot))


@blueprint.get("/games/<game_id>/players/<int:player>/totals/<path:name>")
def override_dialog(game_id: str, player: int, name: str) -> str:
    snapshot = open_game(game_id)
    game = snapshot.game
    game.check_player(player)
    state = game.seen_by(snapshot.state, None)
    gauges = {each.name: each for each in game.gauges(state) if each.player == player}
    value = gauges[name].value if name in gauges else game.view(state)["players"][player].get(name)
    if not isinstance(value, int):
        raise NotFound(Text("There is nothing at this address."))
    label = gauges[name].label if name in gauges else request.args.get("label", name)
    return render_template(
        "dialogs/override.html",
        snapshot=snapshot,
        player=player,
        total=name,
        label=label,
        value=int(value),
    )


@fragment("game", on=(GAME, SEATS))
def game_fragment() -> str:
    snapshot, table = the_snapshot(), the_table()
    if snapshot is None:
        return ""
    steps = table.games.line(snapshot, limit=RECENT_STEPS)
    return render_template(
        "dashboard/game.html",
        steps=steps,
        news=latest_news(snapshot, steps, table.last_change),
        calls=calls(snapshot),
        may_undo=snapshot.step.number > 0
        and all(map(the_visitor().acts_for, snapshot.step.players - snapshot.game.computers)),
        last_rolls=latest_rolls(steps),
        phones=table.seats.taken(snapshot.game),
        **board_context(snapshot),
    )


@fragment("log", on=(GAME,))
def log_fragment() -> str:
    snapshot = the_snapshot()
    if snapshot is None:
        return ""
    steps = the_table().games.line(snapshot, limit=RECENT_STEPS)
    return render_template("dashboard/log.html", steps=steps, snapshot=snapshot, game=snapshot.game)


@fragment("game-kind", on=(GAME, SEATS))
def game_kind_fragment() -> str:
    """Another kind of game, or another seat, needs another page around it."""
    snapshot = the_snapshot()
    return render_template("dashboard/kind.html", game=snapshot and snapshot.game)


def board_context(snapshot: Snapshot) -> dict[str, Any]:
    game = snapshot.game
    state = game.seen_by(snapshot.state, the_visitor().seat)
    return {
        "snapshot": snapshot,
        "game": game,
        "state": state,
        "waiting": snapshot.waiting,
        "rolls": snapshot.awaited_rolls,
        "winners": game.winners(state),
    }
