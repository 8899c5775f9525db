import random

from hypothesis import given
from hypothesis import strategies as st

from dicekeeper.firmware_bridge import Display, Picture
from dicekeeper.firmware_bridge.drivers.firmware import (
    Acknowledgement,
    Greeting,
    OtherVersion,
    ReplyReader,
    frame,
    picture_frame,
)
from tests.firmware_bridge.damage import damaged

GREETING = bytes.fromhex("c0 01 47 00 01 90 08 93 df c0")


def test_the_checksum_is_the_catalogued_crc_16_ccitt_false():
    assert frame(b"123456789") == b"\xc0123456789\x29\xb1\xc0"


def test_the_picture_in_the_docs():
    sent = picture_frame(Picture(((63, 0, 0), (0, 192, 0))), 7)
    assert sent.hex(" ") == "c0 01 50 07 00 00 3f 00 00 00 db dc 00 a7 ba c0"


def test_digits_come_before_pixels():
    sent = picture_frame(Picture(((1, 2, 3),), Display.TM1637, (b"abcd", b"efgh")), 9)
    assert sent.startswith(b"\xc0\x01P\x09\x01\x02abcdefgh\x01\x02\x03")


def test_a_greeting_says_what_the_board_can_hold():
    assert ReplyReader().feed(GREETING) == [Greeting(most_leds=400, most_displays=8)]


def test_a_later_sketch_may_say_more_in_its_greeting():
    assert ReplyReader().feed(frame(b"\x01G\0\0\x3c\x02more")) == [Greeting(60, 2)]


def test_another_version_is_told_from_noise():
    assert ReplyReader().feed(frame(b"\x02G\0") + frame(b"\x02K\x01")) == [OtherVersion(2)]


def test_every_sequence_number_survives_arriving_byte_by_byte():
    reader = ReplyReader()
    stream = b"".join(frame(b"\x01K" + bytes([sequence])) for sequence in range(256))
    replies = [reply for byte in stream for reply in reader.feed(bytes([byte]))]
    assert replies == [Acknowledgement(sequence) for sequence in range(256)]


def test_fuzz_damage_is_never_believed_and_never_costs_the_next_reply():
    chance, reader = random.Random(5), ReplyReader()
    for _ in range(5000):
        sequence = chance.randrange(256)
        stream = damaged(GREETING, chance) + frame(b"\x01K" + bytes([sequence]))
        split = chance.randrange(len(stream))
        replies = reader.feed(stream[:split]) + reader.feed(stream[split:])
        assert replies == [Acknowledgement(sequence)]


@given(st.sampled_from([b"", b"\x01G", b"\x01K", b"\x02G"]), st.binary(max_size=80))
def test_fuzz_any_sealed_message_is_one_reply_at_most(start, rest):
    *before, last = ReplyReader().feed(frame(start + rest) + GREETING)
    assert len(before) <= 1
    assert last == Greeting(400, 8)


def test_the_tail_of_an_endless_frame_is_not_taken_for_a_reply():
    reader = ReplyReader()
    assert [reader.feed(b"x" * 4096) for _ in range(100)] == [[]] * 100
    assert reader.feed(GREETING[1:]) == []
    assert reader.feed(GREETING) == [Greeting(400, 8)]
