"""The log's entries. A step never changes, so each move has only its own to draw."""

from dataclasses import dataclass, field
from functools import lru_cache

from flask import render_template
from markupsafe import Markup

from table.steps import Step
from web.language import the_language


@dataclass(frozen=True)
class _Wanted:
    game_id: str
    number: int
    time: float
    language: str
    step: Step = field(compare=False)


def log_entries(game_id: str, step: Step) -> Markup:
    return _drawn(_Wanted(game_id, step.number, step.time, the_language(), step))


@lru_cache(maxsize=256)
def _drawn(wanted: _Wanted) -> Markup:
    return Markup(render_template("dashboard/step.html", game_id=wanted.game_id, step=wanted.step))
