import pytest

from dicekeeper.firmware_bridge import BadSpec, Board, BoardKind, BoardSelection, parse_specs

BY_PATH = "/dev/serial/by-path/pci-0000:00:14.0-usb-0:2:1.0-port0"


@pytest.mark.parametrize(
    ("spec", "kind", "port"),
    [
        ("/dev/ttyUSB0", BoardKind.FIRMWARE, "/dev/ttyUSB0"),
        ("COM3", BoardKind.FIRMWARE, "COM3"),
        (BY_PATH, BoardKind.FIRMWARE, BY_PATH),
        (f"wled:{BY_PATH}", BoardKind.WLED, BY_PATH),
        (" WLED: COM12 ", BoardKind.WLED, "COM12"),
        ("adalight:/dev/cu.usbserial-1420", BoardKind.ADALIGHT, "/dev/cu.usbserial-1420"),
        ("detect:COM3", BoardKind.DETECT, "COM3"),
    ],
)
def test_a_spec_names_a_kind_and_a_port(spec, kind, port):
    assert parse_specs([spec]) == BoardSelection((Board(port=port, kind=kind),))


def test_auto_goes_with_named_boards():
    assert parse_specs(["Auto", "wled:COM4"]) == BoardSelection(
        (Board(port="COM4", kind="wled"),), True
    )


def test_none_is_not_the_same_as_saying_nothing():
    assert parse_specs(["none"]) == BoardSelection()
    assert parse_specs([]) is None


@pytest.mark.parametrize(
    ("specs", "cause"),
    [
        (["wled:"], "names no port"),
        (["wled"], "names no port"),
        ([""], "names no port"),
        (["COM\n3"], "names no port"),
        (["weld:COM3"], "'weld' is not a kind of board"),
        (["wled:http://wled.invalid"], "is not a serial port"),
        (["wled:auto"], "is not a serial port"),
        (["COM3", "wled:COM3"], "names COM3 twice"),
        (["none", "COM3"], "cannot be combined"),
        ([f"COM{number}" for number in range(17)], "at most 16"),
    ],
)
def test_a_bad_spec_names_its_cause(specs, cause):
    with pytest.raises(BadSpec, match=cause):
        parse_specs(specs)
