"""Pictures that help with setting up, shown for a few seconds in place of the game."""

from enum import StrEnum

from firmware_bridge.layout import Layout
from firmware_bridge.painting.beats import BEATS_PER_SECOND, blink_is_on
from firmware_bridge.painting.colours import BLUE, DARK, GREEN, PURPLE, RED, WHITE, Glow, dimmed
from firmware_bridge.painting.power import develop
from firmware_bridge.painting.readouts import lettered
from firmware_bridge.picture import MOST_DISPLAYS, Picture


class Pattern(StrEnum):
    IDENTIFY = "identify"
    TEST = "test"

    @property
    def seconds(self) -> int:
        return 4 if self is Pattern.IDENTIFY else 9


def paint_pattern(pattern: Pattern, layout: Layout, beat: int) -> Picture:
    """`beat` counts from the start of the pattern."""
    players = [place.player for place in layout.places] or range(MOST_DISPLAYS)
    texts = [f"P{player + 1}" for player in players]
    second = beat // BEATS_PER_SECOND
    if pattern is Pattern.IDENTIFY:
        glows = [PURPLE if blink_is_on(beat) else DARK] * layout.leds
    elif second < 3:
        glows = [(RED, GREEN, BLUE)[second]] * layout.leds
        texts = ["8" * layout.display.digits] * len(texts)
    else:
        glows = [_ruler(led, layout.leds) for led in range(layout.leds)]
    return develop(glows, [lettered(text, layout.display) for text in texts], layout)


def _ruler(led: int, leds: int) -> Glow:
    if led == 0:
        return GREEN
    if led == leds - 1:
        return RED
    return BLUE if (led + 1) % 10 == 0 else dimmed(WHITE, 0.1)
