"""A page's one stream, which carries each of its fragments whenever that looks different."""

import time
from collections.abc import Iterator, Sequence

from flask import Blueprint, Response, current_app, request

from table.signals import SEATS
from web.fragments import Fragment, FragmentCache, find_fragment
from web.streams import event_stream, message, signal_counts

blueprint = Blueprint("live", __name__)

PAUSE_SECONDS = 0.04
"""A burst of changes is drawn once, and not once for each."""


@blueprint.get("/live")
def stream() -> Response:
    names = dict.fromkeys(request.args.getlist("fragment"))
    return event_stream(_updates([find_fragment(name) for name in names]))


def _updates(fragments: Sequence[Fragment]) -> Iterator[str]:
    fragment_cache: FragmentCache = current_app.extensions["fragment_cache"]
    topics = list({SEATS}.union(*(fragment.topics for fragment in fragments)))
    shown: dict[str, str] = {}
    for counts in signal_counts(topics):
        if counts is None:
            yield message({})
            continue
        drawn = {
            each.name: fragment_cache.of(each, tuple(counts[topic] for topic in each.topics))
            if shown
            else each.html()
            for each in fragments
        }
        yield message({name: html for name, html in drawn.items() if shown.get(name) != html})
        shown = drawn
        time.sleep(PAUSE_SECONDS)
