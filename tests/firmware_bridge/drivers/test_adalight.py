from dicekeeper.firmware_bridge import BoardState, Picture
from dicekeeper.firmware_bridge.drivers.adalight import AdalightDriver, WledDriver

HEADER = bytes.fromhex("41 64 61 00 3B 6E")
RED, RED_FRAME = Picture(((9, 0, 0),) * 60), HEADER + b"\x09\0\0" * 60
PINK, PINK_FRAME = Picture(((9, 0, 3),) * 60), HEADER + b"\x09\0\x03" * 60


def said_over(seconds, driver):
    said = {tenth / 10: driver.next_bytes(RED, tenth / 10) for tenth in range(seconds * 10)}
    return {second: data for second, data in said.items() if data}


def test_wled_gets_the_frame_and_the_version_question_every_second():
    assert said_over(4, WledDriver(0)) == dict.fromkeys([0, 1, 2, 3], b"v" + RED_FRAME)


def test_a_mute_adalight_board_is_left_alone_while_its_bootloader_runs():
    driver = AdalightDriver(0)
    assert driver.state(0) is BoardState.STARTING
    assert said_over(5, driver) == dict.fromkeys([2, 3, 4], RED_FRAME)
    assert driver.state(5) is BoardState.READY


def test_a_board_that_says_ada_has_just_started_and_gets_a_frame_at_once():
    driver = AdalightDriver(0)
    for now in (0.5, 0.7):
        driver.receive(b"Ad", now)
        driver.receive(b"a\n", now)
        assert driver.next_bytes(RED, now) == RED_FRAME


def test_a_frame_waits_until_the_last_has_crossed_the_wire_and_been_shown():
    driver = WledDriver(0)
    driver.next_bytes(RED, 0)
    on_the_wire, showing = 186 * 10 / 115_200, 60 * 30e-6
    assert driver.next_bytes(PINK, on_the_wire + showing) == b""
    assert driver.next_bytes(PINK, 0.025) == PINK_FRAME


def test_the_end_of_a_frame_is_watched_for_even_if_wled_is_mute():
    driver = WledDriver(0)
    driver.next_bytes(RED, 10)
    assert driver.state(10) is BoardState.SILENT
    assert [driver.is_nearly_free(now) for now in (10.01, 10.03)] == [True, False]
    assert not AdalightDriver(0).is_nearly_free(1)


def test_leds_beyond_a_shortened_layout_are_darkened_once():
    driver = WledDriver(0)
    driver.next_bytes(RED, 0)
    short = Picture(((9, 0, 0),))
    assert driver.next_bytes(short, 0.1) == HEADER + b"\x09" + bytes(179)
    assert driver.next_bytes(short, 1.2) == b"vAda\0\0\x55\x09\0\0"


def test_wled_is_ready_while_it_answers_and_is_still_lit_when_it_does_not():
    driver = WledDriver(0)
    driver.receive(b"WLED 2405180\r\n", 1)
    assert driver.state(3) is BoardState.READY
    assert driver.state(4) is BoardState.SILENT
    assert driver.next_bytes(RED, 4) == b"v" + RED_FRAME


def test_babble_is_reported_until_it_stops():
    driver = AdalightDriver(0)
    driver.next_bytes(RED, 3)
    driver.receive(b"\xfe\x80" * 40, 4)
    assert driver.state(4) is BoardState.BABBLING
    driver.receive(b"", 7)
    assert driver.state(7) is BoardState.READY
