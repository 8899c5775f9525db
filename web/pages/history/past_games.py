"""Past games, and going through one step by step."""

import time

from flask import Blueprint, g, render_template, request

from engine.catalogue import all_games
from engine.text import Text
from table.game.snapshot import Snapshot
from table.history import PastGames
from table.history.exports import bg_stats_link
from table.history.timeline import Timeline
from web.access.visitors import Role, Visitor
from web.context import the_snapshot, the_table, the_visitor
from web.pages.history.chart import Chart
from web.pages.play.dashboard import RECENT_STEPS, board_context, latest_rolls
from web.templating import MenuItem

blueprint = Blueprint("history", __name__, url_prefix="/history")
MENU = MenuItem(Text("History"), "history.page", icon="clock", order=10)


@blueprint.get("")
def page() -> str:
    past_games = PastGames(the_table())
    entries, older = past_games.page(request.args.get("after"))
    return render_template(
        "history/page.html",
        entries=entries,
        older=older,
        standings=past_games.standings(),
        titles={game.name: game.title for game in all_games()},
        current=the_snapshot(),
    )


@blueprint.get("/<game_id>")
def game(game_id: str) -> str:
    table = the_table()
    past_games, snapshot = PastGames(table), table.snapshot(game_id)
    entry, timeline = past_games.entry(game_id), Timeline(table.games, snapshot)
    place = min(max(request.args.get("step", timeline.last, int), 0), timeline.last)
    then = timeline.at(place)
    return render_template(
        "history/game.html",
        entry=entry,
        game=snapshot.game,
        timeline=timeline,
        place=place,
        step=then.step,
        picture=then.step.picture if table.pictures.has(then.step.picture or "") else None,
        has_pictures=any(map(table.pictures.has, past_games.pictures(game_id))),
        chart=Chart(timeline.samples()),
        board=_board_as_watched(then),
        bg_stats=bg_stats_link(entry, snapshot, timeline.minutes),
        current=the_snapshot(),
    )


@blueprint.app_template_filter()
def day_and_time(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def _board_as_watched(then: Snapshot) -> str:
    """A guest without a seat is shown no secret and offered no move."""
    visitor, g.visitor = the_visitor(), Visitor(Role.GUEST)
    try:
        return render_template(
            [f"boards/{then.game.name}.html", "dashboard/plain_board.html"],
            last_rolls=latest_rolls(the_table().games.steps_to(then, limit=RECENT_STEPS)),
            phones=frozenset(),
            **board_context(then),
        )
    finally:
        g.visitor = visitor
