"""Real threads and pyserial, on pseudo-terminals."""

import errno
import threading

import pytest
import serial

from dicekeeper.firmware_bridge import (
    Board,
    BoardKind,
    BoardState,
    Gauge,
    NoSuchBoard,
    PortTaken,
    Seat,
    SerialPort,
    TooManyBoards,
    UsbIdentity,
)
from dicekeeper.firmware_bridge.painting.animator import Animator
from dicekeeper.firmware_bridge.serial_ports.open_port import OpenPort
from dicekeeper.system.threads import recent_failures
from tests.firmware_bridge.cable import eventually
from tests.firmware_bridge.wled import Wled

CP2102 = UsbIdentity(vendor=0x10C4, product=0xEA60, serial_number="0001", socket="1-1")


def life(value):
    return (Seat((Gauge(value, 58, "red"),)),)


def shown(cable):
    return Wled().feed(cable.received()).shown


def life_on(cable):
    return next((pixels.count((63, 0, 0)) for pixels in reversed(shown(cable))), None)


def states(bridge):
    return [status.state for status in bridge.statuses()]


def test_several_boards_show_the_same_game_and_go_dark_at_the_end(bridge, new_cable):
    cables = {BoardKind.WLED: new_cable(), BoardKind.ADALIGHT: new_cable()}
    for kind, cable in cables.items():
        bridge.add(Board(port=cable.port, kind=kind))
    bridge.show(life(17))
    eventually(lambda: [life_on(cable) for cable in cables.values()], [17, 17])
    assert bridge.picture(1).pixels == shown(cables[BoardKind.WLED])[-1]

    bridge.close()
    eventually(lambda: [shown(cable)[-1] for cable in cables.values()], [((0, 0, 0),) * 60] * 2)


def test_wled_is_sent_whole_frames_again_and_again_and_nothing_else(bridge, new_cable):
    cable = new_cable()
    bridge.show(life(2))
    bridge.add(Board(port=cable.port, kind=BoardKind.WLED))
    eventually(lambda: len(shown(cable)) >= 3)
    cue, full, track = b"\x01\0\0\0\0\0", b"\x3f\0\0", b"\x03\0\0"
    expected = bytes.fromhex("41 64 61 00 3B 6E") + cue + full * 2 + track * 56
    assert cable.received().replace(b"v", b"").startswith(expected * 3)


def test_a_board_that_is_absent_at_the_start_joins_when_it_is_plugged_in(
    bridge, new_cable, tmp_path
):
    bridge.add(Board(port=str(tmp_path / "ttyUSB0"), kind=BoardKind.WLED))
    eventually(lambda: states(bridge), [BoardState.ABSENT])
    bridge.show(life(5))
    cable = new_cable()
    eventually(lambda: life_on(cable), 5)


def test_a_stuck_board_holds_up_neither_a_move_nor_another_board(bridge, new_cable, monkeypatch):
    stuck, freed = threading.Event(), threading.Event()
    write = OpenPort.write

    def first_write_sticks(line, data):
        if not stuck.is_set():
            stuck.set()
            freed.wait()
        write(line, data)

    monkeypatch.setattr(OpenPort, "write", first_write_sticks)
    slow, well = new_cable(), new_cable()
    bridge.add(Board(port=slow.port, kind=BoardKind.WLED))
    assert stuck.wait(60)
    bridge.add(Board(port=well.port, kind=BoardKind.WLED))
    for value in range(20):
        bridge.show(life(value))
    eventually(lambda: life_on(well), 19)
    assert slow.received() == b""

    freed.set()
    eventually(lambda: life_on(slow), 19)
    assert len(set(shown(slow))) == 2, "The moves in between are skipped, not queued."


def test_a_line_that_does_not_drain_is_slow_until_it_does(bridge, new_cable, monkeypatch):
    cable = new_cable()
    bridge.show(life(4))
    with monkeypatch.context() as patch:
        # A pseudo-terminal never reports unsent bytes, as a USB adapter does.
        patch.setattr(serial.Serial, "out_waiting", 186)
        bridge.add(Board(port=cable.port, kind=BoardKind.WLED))
        eventually(lambda: states(bridge), [BoardState.SLOW])
        assert cable.received() == b""
    eventually(lambda: life_on(cable), 4)


def test_a_port_that_another_program_holds_is_busy_until_it_lets_go(bridge, new_cable):
    cable = new_cable()
    bridge.show(life(4))
    with serial.Serial(cable.port, exclusive=True):
        bridge.add(Board(port=cable.port, kind=BoardKind.WLED))
        eventually(lambda: states(bridge), [BoardState.BUSY])
    eventually(lambda: life_on(cable), 4)


def test_a_port_that_may_not_be_opened_is_denied(bridge, tmp_path, monkeypatch):
    def refuse(port):
        raise serial.SerialException(errno.EACCES, "could not open port")

    # File modes would not stop root, who runs the tests in containers.
    monkeypatch.setattr(serial.Serial, "open", refuse)
    bridge.add(Board(port=str(tmp_path / "ttyUSB0")))
    eventually(lambda: states(bridge), [BoardState.DENIED])


def test_a_file_or_folder_given_as_a_port_is_not_written_to(bridge, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    for path in (notes, tmp_path):
        bridge.add(Board(port=str(path), kind=BoardKind.WLED))
    eventually(lambda: states(bridge), [BoardState.NOT_SERIAL] * 2)
    assert notes.read_text() == "mine"


def test_auto_writes_only_to_known_kinds_of_board(bridge, new_cable, usb_ports):
    built_in, modem, wled = new_cable(), new_cable(), new_cable()
    usb_ports += [
        SerialPort(built_in.port),
        SerialPort(modem.port, usb=UsbIdentity(vendor=0x12D1, product=0x1001)),
        SerialPort(wled.port, usb=CP2102),
    ]
    bridge.show(life(9))
    bridge.set_auto(True)
    eventually(lambda: set(wled.received()), set(b"v"))
    wled.say(b"WLED 2405180\r\n")
    eventually(lambda: life_on(wled), 9)

    eventually(lambda: [status.board.kind for status in bridge.statuses()], [BoardKind.WLED])
    assert built_in.received() == modem.received() == b""
    bridge.set_auto(False)
    assert bridge.statuses() == []


def test_a_gadget_that_auto_could_not_place_is_forgotten_when_unplugged(
    bridge, new_cable, usb_ports
):
    gadget = new_cable()
    usb_ports.append(SerialPort(gadget.port, usb=CP2102))
    bridge.set_auto(True)
    eventually(lambda: bool(gadget.received()))
    usb_ports.clear()
    gadget.unplug()
    eventually(bridge.statuses, [])


def test_naming_its_kind_lights_a_mute_board_that_auto_could_not_place(
    bridge, new_cable, usb_ports
):
    mute = new_cable()
    usb_ports.append(SerialPort(mute.port, usb=CP2102))
    bridge.show(life(6))
    bridge.set_auto(True)
    eventually(lambda: bool(mute.received()))
    bridge.add(Board(port=mute.port, kind=BoardKind.WLED, usb=CP2102))
    eventually(lambda: life_on(mute), 6)
    assert [status.found_by_auto for status in bridge.statuses()] == [False]


def test_a_port_is_taken_once_under_any_of_its_names(bridge, new_cable, tmp_path):
    cable = new_cable()
    (tmp_path / "by-id").symlink_to(cable.port)
    bridge.add(Board(port=cable.port))
    with pytest.raises(PortTaken):
        bridge.add(Board(port=str(tmp_path / "by-id")))


def test_sixteen_boards_are_the_most(bridge, tmp_path):
    for number in range(16):
        bridge.add(Board(port=str(tmp_path / f"tty{number}")))
    with pytest.raises(TooManyBoards):
        bridge.add(Board(port=str(tmp_path / "tty16")))
    with pytest.raises(NoSuchBoard):
        bridge.remove(17)


def test_a_board_is_driven_again_after_its_thread_has_failed(bridge, new_cable, monkeypatch):
    cable, faults = new_cable(), [ZeroDivisionError()]
    picture = Animator.picture

    def fail_once(*arguments):
        if faults:
            raise faults.pop()
        return picture(*arguments)

    monkeypatch.setattr(Animator, "picture", fail_once)
    bridge.show(life(17))
    bridge.add(Board(port=cable.port, kind=BoardKind.WLED))
    eventually(lambda: life_on(cable), 17)
    failures = [(each.worker, each.error) for each in recent_failures()]
    assert ("leds-1", "ZeroDivisionError") in failures
