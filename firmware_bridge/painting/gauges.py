"""Fits one player's gauges into the LEDs that they have.

Large gauges are solid bars on a faint track. Small ones follow a white divider as beads, bright
and soft in turn, so that a red upgrade is not mistaken for red life. As room runs out the beads
shrink to one winking LED for each gauge, and then the least important gauges are left off.
"""

from collections.abc import Callable, Sequence

from dicekeeper.firmware_bridge.painting.colours import (
    DARK,
    TICKS_PER_SECOND,
    WHITE,
    Colour,
    dimmed,
    named,
)
from dicekeeper.firmware_bridge.scene import Gauge

_MOST_BEADS = 8
_SHORTEST_BAR = 4
_TRACK = 0.05
_SOFT_BEAD = 0.35
_DIVIDER = dimmed(WHITE, 0.12)
_WINK_CYCLE_TICKS = 5 * TICKS_PER_SECOND


def paint_gauges(gauges: Sequence[Gauge], room: int, tick: int) -> list[Colour]:
    """Returns exactly `room` LEDs."""
    bars = [*gauges[:1], *(gauge for gauge in gauges[1:] if not _is_small(gauge))]
    small = [gauge for gauge in gauges[1:] if _is_small(gauge)]

    def tail(draw: Callable[[Gauge], list[Colour]]) -> list[Colour]:
        return [_DIVIDER, *(colour for gauge in small for colour in draw(gauge))] if small else []

    # Each way to draw the small gauges, best first, and what the bars must keep to allow it.
    at_full_length = sum(max(1, bar.maximum) + 1 for bar in bars) - 1
    at_shortest = sum(min(bar.maximum, _SHORTEST_BAR) + 1 for bar in bars) - 1
    choices = (
        (tail(_spaced_beads), at_full_length),
        (tail(_beads), at_shortest + min(_SHORTEST_BAR, at_full_length - at_shortest)),
        (tail(lambda gauge: _wink(gauge, tick)), at_shortest),
    )
    ending = next((colours for colours, kept in choices if len(colours) + kept <= room), [])
    colours = _bars(bars, room - len(ending)) + ending
    return colours + [DARK] * (room - len(colours))


def _is_small(gauge: Gauge) -> bool:
    return gauge.minor and gauge.maximum <= _MOST_BEADS


def _bars(gauges: Sequence[Gauge], room: int) -> list[Colour]:
    shown = list(gauges)
    while len(shown) > 1 and sum(min(bar.maximum, _SHORTEST_BAR) + 1 for bar in shown) - 1 > room:
        shown.pop()
    if not shown or room < 1:
        return []
    lengths = _lengths([max(1, gauge.maximum) for gauge in shown], room - (len(shown) - 1))
    colours: list[Colour] = []
    for gauge, length in zip(shown, lengths, strict=True):
        colours += [*_bar(gauge, length), DARK]
    return colours[:-1]


def _lengths(maxima: Sequence[int], room: int) -> list[int]:
    """Whole LEDs for each point if they fit; otherwise the first bar gets a double share."""
    if leds_per_point := room // sum(maxima):
        return [maximum * leds_per_point for maximum in maxima]
    lengths = [0] * len(maxima)
    for _ in range(room):
        growing = [nth for nth, maximum in enumerate(maxima) if lengths[nth] < maximum]
        lengths[min(growing, key=lambda nth: lengths[nth] / (1 if nth else 2))] += 1
    return lengths


def _bar(gauge: Gauge, length: int) -> list[Colour]:
    maximum = max(1, gauge.maximum)
    whole, part = divmod(min(max(gauge.value, 0), maximum) * length, maximum)
    # A part-filled LED is never as faint as the track or as bright as a full one, so the last
    # point of life always shows, and so does the first point lost.
    tip = [0.15 + 0.5 * part / maximum] if part else []
    shares = [1.0] * whole + tip + [_TRACK] * (length - whole - len(tip))
    return [dimmed(named(gauge.colour), share) for share in shares]


def _beads(gauge: Gauge) -> list[Colour]:
    colour = named(gauge.colour)
    return [
        dimmed(colour, _SOFT_BEAD if bead % 2 else 1) if bead < gauge.value else DARK
        for bead in range(gauge.maximum)
    ]


def _spaced_beads(gauge: Gauge) -> list[Colour]:
    return [colour for bead in _beads(gauge) for colour in (DARK, bead)]


def _wink(gauge: Gauge, tick: int) -> list[Colour]:
    """Steady at 1; above that it winks its value every few seconds."""
    wink, phase = divmod(tick % _WINK_CYCLE_TICKS, TICKS_PER_SECOND // 2)
    winking = gauge.value > 1 and wink < min(gauge.value, _MOST_BEADS) and phase < 2
    return [DARK if gauge.value < 1 or winking else named(gauge.colour)]
