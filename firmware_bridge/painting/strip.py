"""A whole scene on one strip, with a stretch of LEDs for each player."""

from functools import lru_cache

from dicekeeper.firmware_bridge.layout import Layout
from dicekeeper.firmware_bridge.painting.colours import (
    DARK,
    GOLD,
    RED,
    WHITE,
    Colour,
    blink_is_on,
    dimmed,
)
from dicekeeper.firmware_bridge.painting.digits import readout
from dicekeeper.firmware_bridge.painting.gauges import paint_gauges
from dicekeeper.firmware_bridge.painting.power import to_picture
from dicekeeper.firmware_bridge.scene import Picture, Scene, Seat, Standing


# Boards ask many times within one tick.
@lru_cache(maxsize=32)
def paint(
    scene: Scene, layout: Layout, tick: int = 0, flashing: frozenset[int] = frozenset()
) -> Picture:
    if not scene:
        # A few faint dots tell a strip that is waiting for a game from one that is broken.
        dots = [DARK if led % 5 else dimmed(WHITE, 0.1) for led in range(layout.leds)]
        return to_picture(dots, (), layout)

    colours = [DARK] * layout.leds
    for player, leds in layout.stretches(len(scene)):
        seat = paint_seat(scene[player], len(leds), tick, flashing=player in flashing)
        for led, colour in zip(leds, seat, strict=True):
            colours[led] = colour
    # A display stays with its place, even if that player is not in this game.
    players = [place.player for place in layout.places] or range(len(scene))
    readouts = [
        readout(scene[player], layout.display)
        if player < len(scene)
        else bytes(layout.display.digits)
        for player in (players if layout.display.digits else ())
    ]
    return to_picture(colours, readouts, layout)


_SHORTEST_WITH_CUE = 5
_LEDS_PER_CUE_LED = 30


def paint_seat(seat: Seat, room: int, tick: int, *, flashing: bool) -> list[Colour]:
    """The player's gauges, unless they are being hurt, have won or are out."""
    if flashing:
        return [WHITE] * room
    if seat.standing is Standing.WINNER:
        return [dimmed(GOLD, 1 if (led - tick // 2) % 3 == 0 else 0.25) for led in range(room)]
    if seat.standing is Standing.OUT:
        return [dimmed(RED, 0.1) if 0 < led == room - 1 else DARK for led in range(room)]

    to_act = seat.standing is Standing.TO_ACT
    if not seat.gauges:
        return [dimmed(WHITE, (0.4 if blink_is_on(tick) else 0.2) if to_act else 0.03)] * room
    if room < _SHORTEST_WITH_CUE:
        # No LED can be spared for the cue, so the gauge itself pulses.
        share = 0.5 if to_act and not blink_is_on(tick) else 1
        return [dimmed(colour, share) for colour in paint_gauges(seat.gauges, room, tick)]
    cue = dimmed(WHITE, 1 if blink_is_on(tick) else 0.3) if to_act else DARK
    cue_length = max(1, room // _LEDS_PER_CUE_LED)
    return [cue] * cue_length + paint_gauges(seat.gauges, room - cue_length, tick)
