"""A board of unknown kind: listen, ask WLED's one-letter question, and send nothing else."""

from dicekeeper.firmware_bridge.boards import BoardKind, BoardState
from dicekeeper.firmware_bridge.drivers.adalight import (
    ASK_VERSION,
    AdalightDriver,
    WledDriver,
    WordReader,
)
from dicekeeper.firmware_bridge.drivers.driver import RESEND_SECONDS, Driver
from dicekeeper.firmware_bridge.drivers.firmware import FirmwareDriver, ReplyReader
from dicekeeper.firmware_bridge.scene import Picture

# WLED too starts by saying "Ada", so it gets this long to answer as itself.
_WLED_ANSWERS_WITHIN_SECONDS = 1.5


class DetectingDriver(Driver):
    kind = BoardKind.DETECT

    def __init__(self, now: float) -> None:
        super().__init__(now)
        self._replies = ReplyReader()
        self._words = WordReader()
        self._as_firmware = FirmwareDriver(now)
        self._as_wled = WledDriver(now)
        self._as_adalight = AdalightDriver(now)
        self._found: Driver | None = None
        self._said_ada_at: float | None = None
        self._ask_at = now

    def _parse(self, data: bytes, now: float) -> bool:
        for candidate in (self._as_firmware, self._as_wled, self._as_adalight):
            candidate.receive(data, now)
        words = self._words.feed(data)
        if self._replies.feed(data):
            self._found = self._as_firmware
        elif b"WLED" in words:
            self._found = self._as_wled
        elif words and self._said_ada_at is None:
            self._said_ada_at = self._ask_at = now
        return bool(words or self._found)

    def next_bytes(self, picture: Picture, now: float) -> bytes:
        if now < self._ask_at:
            return b""
        self._ask_at = now + RESEND_SECONDS
        return ASK_VERSION

    def next_driver(self, now: float) -> Driver:
        if self._found:
            return self._found
        if self._said_ada_at is not None and now - self._said_ada_at > _WLED_ANSWERS_WITHIN_SECONDS:
            return self._as_adalight
        return self

    def state(self, now: float) -> BoardState:
        heard = super().state(now)
        return BoardState.STARTING if heard is BoardState.READY else heard


def driver_for(kind: BoardKind, now: float) -> Driver:
    drivers = (FirmwareDriver, WledDriver, AdalightDriver, DetectingDriver)
    return next(driver(now) for driver in drivers if driver.kind is kind)
