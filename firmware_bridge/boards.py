"""What a board is, and how it is doing."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from firmware_bridge.ports import UsbIdentity, same_device

MOST_BOARDS = 16


class Kind(StrEnum):
    FIRMWARE = "firmware"
    WLED = "wled"
    ADALIGHT = "adalight"
    DETECT = "detect"


class Board(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    port: str = Field(min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]+$")
    kind: Kind = Kind.DETECT
    usb: UsbIdentity | None = None

    def clashes_with(self, other: "Board") -> bool:
        """A name alone does not settle it: an unplugged board's old name goes to the next one."""
        if self.usb and other.usb and self.usb != other.usb:
            return False
        return same_device(self.port, other.port)


class BoardState(StrEnum):
    STARTING = "starting"
    READY = "ready"
    ABSENT = "absent"
    DENIED = "denied"
    BUSY = "busy"
    NOT_SERIAL = "not-serial"
    SILENT = "silent"
    BABBLING = "babbling"
    SLOW = "slow"
    WRONG_VERSION = "wrong-version"
    TOO_LONG = "too-long"

    @property
    def is_trouble(self) -> bool:
        return self not in (BoardState.STARTING, BoardState.READY)
