"""Adalight frames, made safe for WLED.

After a cut frame or a restart WLED reads the rest of a frame as commands, some of which change
its baud rate for good. So no frame of ours holds a byte that is a command.
"""

from dataclasses import replace

from firmware_bridge.scene import Picture

ASK_VERSION = b"v"

_WLED_COMMANDS = frozenset(b"AILOXlov{\xc9" + bytes(range(0xB0, 0xB8)))


def _nearest_harmless(level: int) -> int:
    while level in _WLED_COMMANDS:
        level -= 1
    return level


_HARMLESS = bytes(map(_nearest_harmless, range(256)))


def header(leds: int) -> bytes:
    high, low = (leds - 1).to_bytes(2)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55])


def frame(picture: Picture) -> bytes:
    """Takes a picture that went through `made_safe`."""
    leds = _harmless_length(len(picture.pixels))
    return header(leds) + picture.rgb.ljust(3 * leds, b"\0")


def made_safe(picture: Picture) -> Picture:
    """Moves a few levels by too little to see, and drops the digits that Adalight cannot carry."""
    levels = bytearray(picture.rgb.translate(_HARMLESS))
    # If one byte of the count is lost, the first level takes the checksum's place. Were it to
    # match, the board would wait for thousands of LEDs, and swallow minutes of frames.
    count = header(_harmless_length(len(picture.pixels)))[3:5]
    while levels[0] in count or levels[0] in _WLED_COMMANDS:
        levels[0] += 1 if picture.pixels[0][0] < 128 else -1
    pixels = tuple(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    return replace(picture, pixels=pixels, readouts=())


def _harmless_length(leds: int) -> int:
    """A strip ignores the dark LEDs that this adds beyond its end."""
    while _WLED_COMMANDS.intersection(header(leds)[3:]):
        leds += 1
    return leds
