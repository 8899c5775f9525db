"""Parts of a page that the server draws again whenever one of their topics changes."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from markupsafe import Markup

from engine.data import quoted
from engine.text import Text
from table.refusals import NotFound
from web.access.visitors import Visitor
from web.context import the_visitor
from web.language import the_language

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
    """Of a request, only the visitor and the language may change what it draws."""

    def register(draw: Draw) -> Draw:
        _fragments[name] = Fragment(name, tuple(on), draw, host_only)
        return draw

    return register


def find_fragment(name: str) -> Fragment:
    if name not in _fragments:
        raise NotFound(Text("There is no fragment called “{name}”.", name=quoted(name)))
    return _fragments[name]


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
