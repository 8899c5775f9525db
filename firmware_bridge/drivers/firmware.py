"""Our own sketch: wait for its greeting, then send one picture for each acknowledgement."""

from dataclasses import replace

from firmware_bridge.boards import BoardKind, BoardState
from firmware_bridge.drivers.driver import RESEND_SECONDS, Driver, seconds_on_wire
from firmware_bridge.drivers.firmware_frames import (
    Acknowledgement,
    Greeting,
    OtherVersion,
    ReplyReader,
    picture_frame,
)
from firmware_bridge.scene import Picture

# How long to wait for an acknowledgement, by the number of frames in a row that got none.
_TIMEOUT_SECONDS = (0.25, 0.5, RESEND_SECONDS)
_SLOW_AFTER_MISSES = 2


class FirmwareDriver(Driver):
    kind = BoardKind.FIRMWARE

    def __init__(self, now: float) -> None:
        super().__init__(now)
        self._reader = ReplyReader()
        self._greeting: Greeting | OtherVersion | None = None
        self._sequence = 0
        self._sent_at = now
        self._answer_due: float | None = None
        self._board_is_blank = True
        self._misses = 0
        self._too_long = False

    def _parse(self, data: bytes, now: float) -> bool:
        replies = self._reader.feed(data)
        for reply in replies:
            if not isinstance(reply, Acknowledgement):
                self._greeting, self._board_is_blank = reply, True
            elif reply.sequence == self._sequence:
                self._answer_due, self._misses = None, 0
        return bool(replies)

    def next_bytes(self, picture: Picture, now: float) -> bytes:
        # Until it greets us it may be a bootloader or WLED, which take frames for commands.
        if not isinstance(self._greeting, Greeting) or self.is_waiting(now):
            return b""
        self._too_long = len(picture.pixels) > self._greeting.most_leds
        picture = replace(
            picture,
            pixels=picture.pixels[: self._greeting.most_leds],
            readouts=picture.readouts[: self._greeting.most_displays],
        )
        if self._answer_due is not None:
            self._misses += 1
        elif not self._is_due(picture, now):
            return b""

        self._sequence = (self._sequence + 1) % 256
        frame = picture_frame(picture, self._sequence)
        timeout = _TIMEOUT_SECONDS[min(self._misses, len(_TIMEOUT_SECONDS) - 1)]
        self._answer_due = now + seconds_on_wire(frame) + timeout
        self.sent, self._sent_at, self._board_is_blank = picture, now, False
        return frame

    def _is_due(self, picture: Picture, now: float) -> bool:
        stale = now - self._sent_at >= RESEND_SECONDS
        return self._board_is_blank or stale or picture != self.sent

    def is_waiting(self, now: float) -> bool:
        return self._answer_due is not None and now < self._answer_due

    def is_nearly_free(self, now: float) -> bool:
        return self.is_waiting(now) and self._misses < _SLOW_AFTER_MISSES

    def state(self, now: float) -> BoardState:
        heard = super().state(now)
        if heard is not BoardState.READY:
            return heard
        if isinstance(self._greeting, OtherVersion):
            return BoardState.WRONG_VERSION
        if self._greeting is None:
            return BoardState.STARTING
        if self._misses >= _SLOW_AFTER_MISSES:
            return BoardState.SLOW
        return BoardState.TOO_LONG if self._too_long else BoardState.READY
