"""Parts of a page that are drawn again when a topic changes, and the stream that carries them."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from flask import Blueprint, Response, current_app, request
from markupsafe import Markup

from dicekeeper.engine.data import quoted
from dicekeeper.engine.text import Text
from dicekeeper.table.notifications import SEATS
from dicekeeper.table.refusals import NotFound
from dicekeeper.web.access.visitors import Visitor
from dicekeeper.web.context import the_visitor
from dicekeeper.web.language import the_language
from dicekeeper.web.streams import event_stream, message, signal_counts

blueprint = Blueprint("live", __name__)

PAUSE_SECONDS = 0.04
"""A burst of changes is drawn once, and not once for each."""

Draw: TypeAlias = Callable[[], str]


@dataclass(frozen=True)
class Fragment:
    name: str
    topics: tuple[str, ...]
    draw: Draw
    host_only: bool

    def html(self) -> str:
        return "" if self.host_only and not the_visitor().is_host else self.draw().strip()


_fragments: dict[str, Fragment] = {}


def fragment(name: str, *, on: Sequence[str], host_only: bool = False) -> Callable[[Draw], Draw]:
    """What it draws is cached, so it may depend on the visitor and the language alone."""

    def register(draw: Draw) -> Draw:
        _fragments[name] = Fragment(name, tuple(on), draw, host_only)
        return draw

    return register


def find_fragment(name: str) -> Fragment:
    if name not in _fragments:
        raise NotFound(Text("There is no fragment called “{name}”.", name=quoted(name)))
    return _fragments[name]


@blueprint.app_template_global()
def live(name: str) -> Markup:
    return Markup('<div data-live="{}">{}</div>').format(name, Markup(find_fragment(name).html()))


class FragmentCache:
    """Pages that would show the same share one drawing, so forty cost little more than one."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, Visitor, str], tuple[tuple[int, ...], str]] = {}
        self._locks: defaultdict[object, threading.Lock] = defaultdict(threading.Lock)

    def of(self, fragment: Fragment, counts: tuple[int, ...]) -> str:
        key = (fragment.name, the_visitor(), the_language())
        with self._locks[key]:
            if key not in self._latest or self._latest[key][0] != counts:
                self._latest[key] = (counts, fragment.html())
            return self._latest[key][1]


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
