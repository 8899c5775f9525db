"""The drivers for Adalight and WLED. Nothing is acknowledged, so frames go by the clock.

After a cut frame or a restart WLED reads the rest of a frame as commands, some of which change
its baud rate for good. So no frame of ours holds a byte that is a command.
"""

import re
from dataclasses import replace

from dicekeeper.firmware_bridge.boards import BoardKind, BoardState
from dicekeeper.firmware_bridge.drivers.driver import RESEND_SECONDS, Driver, seconds_on_wire
from dicekeeper.firmware_bridge.scene import Picture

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


_WORDS = re.compile(rb"(Ada|WLED)(?: [\w.-]{1,20})?\r?\n")
_LONGEST_WORD = 32
_BOOTLOADER_SECONDS = 2.0
# A board loses what it is sent while it writes its strip.
_BUSY_SECONDS_PER_LED = 30e-6
_BUSY_MARGIN_SECONDS = 0.004


class WordReader:
    """Spots `Ada`, which both kinds say when they start, and WLED's answer with its version."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        heard = self._unfinished + data
        self._unfinished = heard.rpartition(b"\n")[2][-_LONGEST_WORD:]
        return _WORDS.findall(heard)


class AdalightDriver(Driver):
    kind = BoardKind.ADALIGHT

    def __init__(self, now: float) -> None:
        super().__init__(now)
        self._reader = WordReader()
        # Opening the port restarts an Arduino, and not every sketch says when it is back.
        self._free_at = now + _BOOTLOADER_SECONDS
        self._resend_at = now

    def _parse(self, data: bytes, now: float) -> bool:
        words = self._reader.feed(data)
        if b"Ada" in words:
            self._resend_at = now
            if self.sent is None:
                self._free_at = now
        return bool(words)

    def next_bytes(self, picture: Picture, now: float) -> bytes:
        if now < self._free_at:
            return b""
        picture = made_safe(picture)
        if picture == self.sent and now < self._resend_at:
            return b""
        # LEDs beyond a shortened layout would keep their last colour.
        dropped = max(0, len(self.sent.pixels) - len(picture.pixels)) if self.sent else 0
        data = frame(replace(picture, pixels=picture.pixels + ((0, 0, 0),) * dropped))
        busy = len(data) / 3 * _BUSY_SECONDS_PER_LED + _BUSY_MARGIN_SECONDS
        self._free_at = now + seconds_on_wire(data) + busy
        self.sent, self._resend_at = picture, now + RESEND_SECONDS
        return data

    def is_waiting(self, now: float) -> bool:
        return now < self._free_at

    def closing_bytes(self) -> bytes:
        """Many Adalight sketches would show the last score for ever."""
        if self.sent is None:
            return b""
        return frame(Picture(((0, 0, 0),) * len(self.sent.pixels)))

    def state(self, now: float) -> BoardState:
        heard = super().state(now)
        if heard is BoardState.BABBLING:
            return heard
        return BoardState.READY if self.sent else BoardState.STARTING


class WledDriver(AdalightDriver):
    """Also asks for the version every second, which is the only way to tell that WLED is there.

    Frames are sent without an answer too: WLED cannot answer while its TX pin has another use.
    """

    kind = BoardKind.WLED

    def __init__(self, now: float) -> None:
        super().__init__(now)
        self._free_at = self._ask_at = now

    def next_bytes(self, picture: Picture, now: float) -> bytes:
        if now < self._ask_at or self.is_waiting(now):
            return super().next_bytes(picture, now)
        self._ask_at = now + RESEND_SECONDS
        return ASK_VERSION + super().next_bytes(picture, now)

    def state(self, now: float) -> BoardState:
        return Driver.state(self, now)
