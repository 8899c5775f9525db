import random

import pytest

from dicekeeper.firmware_bridge import BoardKind, BoardState, Picture
from dicekeeper.firmware_bridge.drivers.detect import driver_for
from dicekeeper.firmware_bridge.drivers.firmware import frame, picture_frame

RED = Picture(((9, 0, 0),))
ADALIGHT_FRAME = b"Ada\0\0\x55\x09\0\0"
GREETING = frame(b"\x01G\0\x01\x90\x08")


def converse(heard_by_tenth, kind=BoardKind.DETECT, tenths=40):
    driver, said = driver_for(kind, 0), b""
    for tenth in range(tenths):
        driver.receive(heard_by_tenth.get(tenth, b""), tenth / 10)
        driver = driver.next_driver(tenth / 10)
        said += driver.next_bytes(RED, tenth / 10)
    return driver, said


@pytest.mark.parametrize(
    ("heard", "kind", "first_frame"),
    [
        ({15: GREETING}, BoardKind.FIRMWARE, picture_frame(RED, 1)),
        ({1: b"WLED 2405180\r\n"}, BoardKind.WLED, ADALIGHT_FRAME),
        (
            {3: b"ets Jul 29 2019\r\nAda\r\n", 14: b"WLED 2405180\r\n"},
            BoardKind.WLED,
            ADALIGHT_FRAME,
        ),
        ({15: b"Ada\n"}, BoardKind.ADALIGHT, ADALIGHT_FRAME),
    ],
)
def test_a_board_is_known_by_what_it_says(heard, kind, first_frame):
    driver, said = converse(heard)
    assert driver.kind is kind
    assert said.lstrip(b"v").startswith(first_frame)


@pytest.mark.parametrize(
    ("line", "state"),
    [(b"", BoardState.SILENT), (b"Adafruit BME280 test\r\n", BoardState.BABBLING)],
)
def test_some_other_gadget_is_only_ever_asked_its_version(line, state):
    driver, said = converse(dict.fromkeys(range(40), line))
    assert (driver.kind, driver.state(4), said) == (BoardKind.DETECT, state, b"vvvv")


@pytest.mark.parametrize("kind", BoardKind)
def test_fuzz_random_bytes_are_babble_to_every_driver(kind):
    chance = random.Random(9)
    noise = {tenth: chance.randbytes(chance.randrange(600)) for tenth in range(1000)}
    driver, _ = converse(noise, kind, tenths=1000)
    assert (driver.kind, driver.state(100)) == (kind, BoardState.BABBLING)
