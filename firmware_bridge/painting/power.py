"""Keeps every picture within its layout's brightness and current."""

from collections.abc import Sequence

from dicekeeper.firmware_bridge.layout import DARK_LED_MILLIAMPS, Layout
from dicekeeper.firmware_bridge.painting.colours import DARK, Colour
from dicekeeper.firmware_bridge.scene import MOST_DISPLAYS, Display, Picture

_FULL_CHANNEL_MILLIAMPS = 20
# With every segment lit, at the low intensity that the sketch sets.
_DISPLAY_MILLIAMPS = {Display.NONE: 0, Display.TM1637: 25, Display.MAX7219: 40}


def milliamps(picture: Picture) -> float:
    """An estimate, from what such parts typically draw."""
    return (
        len(picture.pixels) * DARK_LED_MILLIAMPS
        + sum(picture.rgb) / 255 * _FULL_CHANNEL_MILLIAMPS
        + len(picture.readouts) * _DISPLAY_MILLIAMPS[picture.display]
    )


def to_picture(colours: Sequence[Colour], readouts: Sequence[bytes], layout: Layout) -> Picture:
    """Dims the colours to the layout's limits, and puts them in the order of the wire."""
    spare = layout.milliamps - layout.leds * DARK_LED_MILLIAMPS
    each_display = _DISPLAY_MILLIAMPS[layout.display]
    wanted = readouts[:MOST_DISPLAYS] if each_display else ()
    afforded = wanted[: spare // max(1, each_display)]
    spare -= len(afforded) * each_display

    share = layout.brightness / 100
    at_full_brightness = sum(map(sum, colours)) * _FULL_CHANNEL_MILLIAMPS
    too_bright = at_full_brightness * share > spare
    full = 255 * (spare / at_full_brightness if too_bright else share)

    wired = [DARK] * layout.leds
    for led, colour in enumerate(colours):
        wired[layout.wired_at(led)] = colour
    return Picture(
        pixels=tuple((int(r * full), int(g * full), int(b * full)) for r, g, b in wired),
        display=layout.display,
        readouts=tuple(afforded),
        dimmed_for_current=too_bright or len(afforded) < len(wanted),
    )
