"""Numbers on seven-segment displays."""

from dicekeeper.firmware_bridge.scene import Display, Seat

_FONT = dict(
    zip("0123456789- P", bytes.fromhex("3f 06 5b 4f 66 6d 7d 07 7f 6f 40 00 73"), strict=True)
)
_DOT = 0x80


def segments_of(text: str, display: Display) -> bytes:
    return bytes(_FONT[character] for character in text.rjust(display.digits))


def readout(seat: Seat, display: Display) -> bytes:
    """The first two gauges, half the display each; or the first alone if either needs more."""
    values = [gauge.value for gauge in seat.gauges[:2]]
    half = display.digits // 2
    if len(values) == 2 and all(len(str(value)) <= half for value in values):
        segments = bytearray(segments_of("".join(f"{value:{half}}" for value in values), display))
        segments[half - 1] |= _DOT  # The colon, on modules made for clocks.
        return bytes(segments)
    text = str(values[0]) if values else ""
    return segments_of(text if len(text) <= display.digits else "-" * display.digits, display)
