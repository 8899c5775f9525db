import random

import pytest

from dicekeeper.firmware_bridge import Display, Picture
from dicekeeper.firmware_bridge.drivers.adalight import frame, header, made_safe
from tests.firmware_bridge.wled import COMMANDS, Wled


def test_the_documented_frame_for_60_leds():
    sent = frame(Picture(((1, 2, 3),) * 60))
    assert sent == bytes.fromhex("41 64 61 00 3B 6E") + b"\x01\x02\x03" * 60


@pytest.mark.parametrize(("leds", "count"), [(1, "000055"), (256, "00ffaa"), (300, "012b7f")])
def test_the_header_counts_from_zero_and_carries_its_checksum(leds, count):
    assert header(leds) == b"Ada" + bytes.fromhex(count)


def test_no_length_of_strip_puts_a_wled_command_in_the_header():
    for leds in range(1, 1001):
        sent = frame(Picture(((1, 2, 3),) * leds))
        assert not set(sent[3:6]) & set(b"A" + COMMANDS)
        assert sent[6:].rstrip(b"\0") == b"\x01\x02\x03" * leds
        assert len(sent) == 6 + 3 * (int.from_bytes(sent[3:5]) + 1)


def test_levels_that_are_wled_commands_are_dimmed_a_little_and_the_rest_are_left_alone():
    safe = made_safe(Picture(((9, 9, 9), *((level, 0, 0) for level in range(256)))))
    for level, (red, _, _) in enumerate(safe.pixels[1:]):
        if level in b"AX" + COMMANDS:
            assert 0 < level - red <= 8
            assert red not in b"AX" + COMMANDS
        else:
            assert red == level


def test_digits_are_not_claimed_to_be_sent():
    assert made_safe(Picture(((9, 9, 9),), Display.TM1637, (b"abcd",))).readouts == ()


def every_fault(sent):
    for at in range(len(sent)):
        yield sent[:at]
        yield sent[at + 1 :]
        yield sent[:at] + sent[at + 1 :]
        yield sent[:at] + bytes([sent[at] ^ 0x20]) + sent[at + 1 :]


@pytest.mark.parametrize("between", [b"", b"v"], ids=["adalight", "wled"])
@pytest.mark.parametrize("first", [0, 59, 0xB5])
def test_a_cut_lost_or_wrong_byte_anywhere_heals_within_two_frames(first, between):
    chance = random.Random(first)
    pixels = ((first, 0, 0), *(tuple(chance.randbytes(3)) for _ in range(59)))
    picture = made_safe(Picture(pixels))
    sent = frame(picture)
    for spoiled in every_fault(sent):
        wled = Wled().feed(spoiled + between + sent + between + sent)
        assert wled.shown[-1:] == [picture.pixels]
        assert set(wled.commands) <= set(between)
