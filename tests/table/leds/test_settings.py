import json
import re
from pathlib import Path

import pytest

from dicekeeper.engine.refusals import Malformed
from dicekeeper.firmware_bridge import Board, BoardKind, Display, SerialPort, UsbIdentity
from dicekeeper.table.leds.settings import LedSettings
from dicekeeper.table.store.settings import Settings

FORMAT_1 = (Path(__file__).parent / "stored/format-1.json").read_text()


@pytest.fixture
def load(tmp_path):
    def write_and_load(data):
        (tmp_path / "leds.json").write_bytes(data)
        return Settings(tmp_path).load(LedSettings)

    return write_and_load


def ch340(socket):
    return UsbIdentity(vendor=0x1A86, product=0x7523, socket=socket)


def shouted(text):
    return re.sub(r'"([^"]*)"', lambda word: f'" {word[1].upper()} "', text)


@pytest.mark.parametrize(
    "data",
    [
        FORMAT_1.encode(),
        FORMAT_1.replace("\n", "\r\n").encode("utf-8-sig"),
        FORMAT_1.encode("utf-16"),
        shouted(FORMAT_1).encode(),
        FORMAT_1.replace(": 120", ': "120"').encode(),
    ],
    ids=["as saved", "BOM and CRLF", "UTF-16", "capitals and spaces", "quoted number"],
)
def test_format_1_opens_whole(load, data):
    settings = load(data)
    assert settings.as_json() == json.loads(FORMAT_1)
    assert settings.to_connect == (Board(port="COM7", kind=BoardKind.FIRMWARE, usb=ch340("1-4")),)
    assert settings.boards[0].layout.display is Display.TM1637
    assert settings.boards[0].layout.stretches(2) == [(0, range(50)), (1, range(119, 69, -1))]


def test_a_port_is_all_that_a_board_needs(load):
    (saved,) = load(b'{"boards": [{"port": "COM3"}]}').boards
    assert (saved.kind, saved.connect) == (BoardKind.DETECT, True)
    assert (saved.layout.leds, saved.layout.milliamps) == (60, 400)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"format": 1', '"format": 2', "from a newer Dicekeeper"),
        ('"auto": true,', '"auto": true', "line 4, column 3"),
        ('"leds": 120', '"leds": 1001', "boards.0.layout.leds”: 1001 is more than 1000"),
        ('"leds": 120', '"leds": true', "“True” is not a whole number"),
        ('"leds": 120', '"led": 120', "boards.0.layout.led”: there is no such field"),
        ('"leds": 120', '"leds": 100', "boards.0.layout”: a player’s place runs past the end"),
        ('"last": 49', '"last": 70', "two places overlap"),
        ('"last": 49', '"last": null', "for every player, or for none"),
        ('"milliamps": 2000', '"milliamps": 169', "need a higher current limit"),
        ('"wled"', '"dmx"', "“dmx” is not one of firmware, wled, adalight, detect"),
        ('"boards": [', '"boards": [{"port": "COM7"},', "COM7 is an LED board already"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(load, right, wrong, message):
    with pytest.raises(Malformed, match=rf"leds\.json.*{message}"):
        load(FORMAT_1.replace(right, wrong).encode())


@pytest.mark.parametrize(
    ("port", "usb", "also_plugged_in", "leds"),
    [
        ("COM8", ch340("1-4"), None, 120),
        ("COM7", ch340("1-5"), None, 120),
        ("COM7", None, None, 120),
        ("COM9", ch340("1-5"), None, 24),
        ("COM9", ch340("1-4"), None, 120),
        ("COM8", ch340("1-5"), None, None),
        ("COM7", ch340("1-5"), ch340("1-4"), None),
        ("COM7", UsbIdentity(vendor=0x2341, product=0x43, socket="1-4"), None, None),
    ],
)
def test_a_layout_goes_to_its_own_board_and_to_no_other(load, port, usb, also_plugged_in, leds):
    ports = [SerialPort("COM1", usb=also_plugged_in)]
    entry = load(FORMAT_1.encode()).entry_for(Board(port=port, usb=usb), ports)
    assert (entry and entry.layout.leds) == leds
