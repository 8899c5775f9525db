"""The totals that players define for themselves: life, gold, anything."""

import unicodedata
from dataclasses import replace
from typing import get_args

from dicekeeper.engine.data import quoted
from dicekeeper.engine.events import Event
from dicekeeper.engine.free_roll.moves import HIGHEST, Colour, Define
from dicekeeper.engine.free_roll.options import MOST_COUNTERS
from dicekeeper.engine.free_roll.state import Change, Counter, Destination, Seat, State
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.gauges import Gauge
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.text import Text, verbatim

COLOURS: tuple[Colour, ...] = get_args(Colour)
SHORTEST_BAR = 10


def gauge(owner: int, counter: Counter) -> Gauge:
    length = counter.maximum or max(SHORTEST_BAR, counter.highest)
    return Gauge(owner, counter.key, verbatim(counter.name), counter.value, length, counter.colour)


def find(seat: Seat, name: Text, wanted: str) -> Counter:
    key = " ".join(unicodedata.normalize("NFC", wanted).lower().split())
    if found := next((counter for counter in seat.counters if counter.key == key), None):
        return found
    raise IllegalMove(
        Text(
            "{name} has no counter called “{counter}”. Add it first.",
            name=name,
            counter=quoted(wanted),
        )
    )


def define(state: State, owner: int, name: Text, move: Define) -> Outcome[State]:
    """Defining a counter again replaces it, in its old place, unless it is for everyone."""
    seat = state.players[owner]
    counters = {counter.key: counter for counter in seat.counters}
    key = move.counter.lower()
    if key in counters and move.everyone:
        text = Text("{name} already has {counter}.", name=name, counter=counters[key].name)
        return Outcome(state, (_event(text, owner, counters[key]),))
    if key not in counters and len(counters) == MOST_COUNTERS:
        raise IllegalMove(
            Text("{name} has {limit} counters. Remove one first.", name=name, limit=MOST_COUNTERS)
        )
    taken = {counter.colour for counter in seat.counters}
    usual = counters[key].colour if key in counters else next(c for c in COLOURS if c not in taken)
    colour = move.colour or usual
    counters[key] = Counter(move.counter, move.value, colour, move.maximum, move.value)
    text = Text(
        "{name}: {counter} starts at {value}.", name=name, counter=move.counter, value=move.value
    )
    after = state.with_seat(owner, replace(seat, counters=tuple(counters.values())))
    return Outcome(after, (_event(text, owner, counters[key]),))


def remove(state: State, owner: int, name: Text, wanted: str) -> Outcome[State]:
    gone = find(state.players[owner], name, wanted)
    left = tuple(counter for counter in state.players[owner].counters if counter is not gone)
    state = state.with_seat(owner, replace(state.players[owner], counters=left))
    for number, seat in enumerate(state.players):
        feeds = seat.request and seat.request.feeds
        if seat.request and feeds and (feeds.owner, feeds.counter.lower()) == (owner, gone.key):
            state = state.with_seat(
                number, replace(seat, request=replace(seat.request, feeds=None))
            )
    text = Text("{name}: {counter} is removed.", name=name, counter=gone.name)
    return Outcome(state, (Event("remove", text, owner),))


def change(state: State, name: Text, where: Destination, amount: int) -> Outcome[State]:
    seat = state.players[where.owner]
    before = find(seat, name, where.counter)
    wanted = {
        Change.ADD: before.value + amount,
        Change.SUBTRACT: before.value - amount,
        Change.SET: amount,
    }[where.change]
    value = max(-HIGHEST, min(wanted, HIGHEST))
    after = replace(before, value=value, highest=max(before.highest, value))
    counters = tuple(after if counter is before else counter for counter in seat.counters)
    text = Text(
        "{name}: {counter} {difference}, making {value}.",
        name=name,
        counter=before.name,
        difference=f"{value - before.value:+}".replace("-", "−"),
        value=value,
    )
    event = _event(text, where.owner, after)
    return Outcome(state.with_seat(where.owner, replace(seat, counters=counters)), (event,))


def _event(text: Text, owner: int, counter: Counter) -> Event:
    return Event("counter", text, owner, figures={"counter": counter.name, "value": counter.value})
