"""A whole scene on one strip."""

from functools import lru_cache

from firmware_bridge.layout import Layout
from firmware_bridge.painting.colours import DARK, WHITE, dimmed
from firmware_bridge.painting.power import develop
from firmware_bridge.painting.readouts import readout
from firmware_bridge.painting.seats import paint_seat
from firmware_bridge.picture import Picture
from firmware_bridge.scene import Scene


# Boards ask many times within one beat.
@lru_cache(maxsize=32)
def paint(
    scene: Scene, layout: Layout, beat: int = 0, flashing: frozenset[int] = frozenset()
) -> Picture:
    if not scene:
        # A few faint dots tell a strip that is waiting for a game from one that is broken.
        dots = [DARK if led % 5 else dimmed(WHITE, 0.1) for led in range(layout.leds)]
        return develop(dots, (), layout)

    glows = [DARK] * layout.leds
    for player, leds in layout.stretches(len(scene)):
        seat = paint_seat(scene[player], len(leds), beat, flashing=player in flashing)
        for led, glow in zip(leds, seat, strict=True):
            glows[led] = glow
    # A display stays with its place, even if that player is not in this game.
    players = [place.player for place in layout.places] or range(len(scene))
    readouts = [
        readout(scene[player], layout.display)
        if player < len(scene)
        else bytes(layout.display.digits)
        for player in (players if layout.display.digits else ())
    ]
    return develop(glows, readouts, layout)
