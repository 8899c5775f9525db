"""One player's stretch of the strip: their gauges, or the news that outranks them."""

from firmware_bridge.painting.beats import blink_is_on
from firmware_bridge.painting.colours import DARK, GOLD, RED, WHITE, Glow, dimmed
from firmware_bridge.painting.gauges import paint_gauges
from firmware_bridge.scene import Seat, Standing

_SHORTEST_WITH_CUE = 5
_LEDS_PER_CUE_LED = 30


def paint_seat(seat: Seat, room: int, beat: int, *, flashing: bool) -> list[Glow]:
    if flashing:
        return [WHITE] * room
    if seat.standing is Standing.WINNER:
        return [dimmed(GOLD, 1 if (led - beat // 2) % 3 == 0 else 0.25) for led in range(room)]
    if seat.standing is Standing.OUT:
        return [dimmed(RED, 0.1) if 0 < led == room - 1 else DARK for led in range(room)]

    to_act = seat.standing is Standing.TO_ACT
    if not seat.gauges:
        return [dimmed(WHITE, (0.4 if blink_is_on(beat) else 0.2) if to_act else 0.03)] * room
    if room < _SHORTEST_WITH_CUE:
        # No LED can be spared for the cue, so the gauge itself pulses.
        share = 0.5 if to_act and not blink_is_on(beat) else 1
        return [dimmed(glow, share) for glow in paint_gauges(seat.gauges, room, beat)]
    cue = dimmed(WHITE, 1 if blink_is_on(beat) else 0.3) if to_act else DARK
    cue_length = max(1, room // _LEDS_PER_CUE_LED)
    return [cue] * cue_length + paint_gauges(seat.gauges, room - cue_length, beat)
