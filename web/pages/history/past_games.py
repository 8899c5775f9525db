"""The list of past games, and one game step by step, with its chart."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

from flask import Blueprint, g, render_template, request

from dicekeeper.engine.catalogue import all_games
from dicekeeper.engine.text import Text
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.history import PastGames
from dicekeeper.table.history.exports import bg_stats_link
from dicekeeper.table.history.timeline import Sample, Timeline
from dicekeeper.web.access.visitors import Role, Visitor
from dicekeeper.web.context import the_snapshot, the_table, the_visitor
from dicekeeper.web.pages.play.dashboard import RECENT_STEPS, board_context, latest_rolls
from dicekeeper.web.templating import MenuItem

MOST_TICKS = 6


@dataclass(frozen=True)
class Chart:
    """Its geometry is in percent of the plot's width and height."""

    samples: Sequence[Sample]

    @property
    def label(self) -> Text | None:
        """None for a game without gauges, which has no chart."""
        return next(
            (each.label for sample in self.samples for each in sample.gauges.values()), None
        )

    @property
    def seats(self) -> list[int]:
        return sorted({seat for sample in self.samples for seat in sample.gauges})

    @cached_property
    def ticks(self) -> range:
        """Round values that take in 0 and every value."""
        values = [gauge.value for sample in self.samples for gauge in sample.gauges.values()]
        lowest, highest = min(0, *values), max(1, *values)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(each for each in steps if (highest - lowest) / each <= MOST_TICKS)
        return range(lowest // step * step, highest + step, step)

    @property
    def turning_points(self) -> list[Sample]:
        """The first sample, and each in which a value has changed."""
        changed = (now for before, now in pairwise(self.samples) if now.gauges != before.gauges)
        return [self.samples[0], *changed]

    def x(self, place: int) -> float:
        return round(100 * place / max(1, self.samples[-1].place), 2)

    def y(self, value: int) -> float:
        return round(100 * (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0]), 2)

    def path(self, seat: int) -> str:
        """A value holds until it changes, so the line goes in steps."""
        (x, y), *rest = (
            (self.x(sample.place), self.y(sample.gauges[seat].value))
            for sample in self.turning_points
            if seat in sample.gauges
        )
        return f"M{x} {y}" + "".join(f"H{x}V{y}" for x, y in rest) + "H100"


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
