"""Frames to and from our sketch: version, type, sequence, payload and CRC-16, wrapped in SLIP."""

import struct
from binascii import crc_hqx
from dataclasses import dataclass

from firmware_bridge.scene import Display, Picture

VERSION = 1

_END, _ESCAPE = b"\xc0", b"\xdb"
_ESCAPED_END, _ESCAPED_ESCAPE = b"\xdb\xdc", b"\xdb\xdd"
_CRC_START = 0xFFFF
_DISPLAY_CODES = {Display.NONE: 0, Display.TM1637: 1, Display.MAX7219: 2}
_GREETING = struct.Struct(">HB")
_LONGEST_REPLY = 64


@dataclass(frozen=True)
class Greeting:
    most_leds: int
    most_displays: int


@dataclass(frozen=True)
class Acknowledgement:
    sequence: int


@dataclass(frozen=True)
class OtherVersion:
    version: int


Reply = Greeting | Acknowledgement | OtherVersion


def picture_frame(picture: Picture, sequence: int) -> bytes:
    header = bytes([VERSION, ord("P"), sequence])
    displays = bytes([_DISPLAY_CODES[picture.display], len(picture.readouts)])
    return frame(header + displays + b"".join(picture.readouts) + picture.rgb)


def frame(message: bytes) -> bytes:
    """The leading END closes whatever was cut short before, so damage costs one frame only."""
    sealed = message + crc_hqx(message, _CRC_START).to_bytes(2)
    return _END + sealed.replace(_ESCAPE, _ESCAPED_ESCAPE).replace(_END, _ESCAPED_END) + _END


class ReplyReader:
    """Picks a board's replies out of a stream that may hold anything."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Reply]:
        *finished, unfinished = (self._unfinished + data).split(_END)
        self._unfinished = unfinished[: _LONGEST_REPLY + 1]
        return [reply for escaped in finished if (reply := _parse(escaped))]


def _parse(escaped: bytes) -> Reply | None:
    if len(escaped) > _LONGEST_REPLY:
        return None
    sealed = escaped.replace(_ESCAPED_END, _END).replace(_ESCAPED_ESCAPE, _ESCAPE)
    if len(sealed) < 5 or crc_hqx(sealed, _CRC_START) != 0:
        return None
    version, kind, sequence, payload = sealed[0], chr(sealed[1]), sealed[2], sealed[3:-2]
    if kind == "G" and version != VERSION:
        return OtherVersion(version)
    if kind == "G" and len(payload) >= _GREETING.size:
        return Greeting(*_GREETING.unpack_from(payload))
    if kind == "K" and version == VERSION:
        return Acknowledgement(sequence)
    return None
