import pytest

from dicekeeper.firmware_bridge import Board, SerialPort, UsbIdentity
from dicekeeper.firmware_bridge.serial_ports.locator import PortLocator


def ch340(device, socket):
    return SerialPort(device, usb=UsbIdentity(vendor=0x1A86, product=0x7523, socket=socket))


def uno(device, socket, number="85736323838351F0"):
    usb = UsbIdentity(vendor=0x2341, product=0x43, serial_number=number, socket=socket)
    return SerialPort(device, usb=usb)


@pytest.fixture
def locator(usb_ports):
    return PortLocator(usb_ports.copy)


def saved(port):
    return Board(port=port.device, usb=port.usb)


def test_a_board_with_a_serial_number_is_found_wherever_it_is(locator, usb_ports):
    usb_ports += [uno("COM3", "1-1", "another board"), uno("COM9", "2-4")]
    assert locator.claim(locator.follow(saved(uno("COM3", "1-1")))) == "COM9"


def test_look_alikes_that_swapped_names_are_told_apart_by_their_sockets(locator, usb_ports):
    left = locator.follow(saved(ch340("ttyUSB0", "1-1")))
    right = locator.follow(saved(ch340("ttyUSB1", "1-2")))
    usb_ports.append(ch340("ttyUSB0", "1-2"))
    assert locator.claim(left) is None
    usb_ports.append(ch340("ttyUSB1", "1-1"))
    assert (locator.claim(left), locator.claim(right)) == ("ttyUSB1", "ttyUSB0")


def test_a_board_moved_to_another_socket_is_followed_and_a_bystander_is_not(locator, usb_ports):
    printer = ch340("COM7", "1-7")
    usb_ports += [printer, ch340("COM3", "1-1")]
    last_seen = locator.follow(Board(port="COM3"))
    assert locator.claim(last_seen) == "COM3"

    usb_ports[:] = [printer]
    locator.release(last_seen)
    assert locator.claim(last_seen) is None
    usb_ports.append(ch340("COM4", "1-2"))
    assert locator.claim(last_seen) == "COM4"


def test_another_gadget_that_takes_the_old_name_is_left_alone(locator, usb_ports):
    usb_ports.append(uno("COM3", "1-1"))
    assert locator.claim(locator.follow(saved(ch340("COM3", "1-1")))) is None


def test_new_ports_are_known_kinds_of_board_that_nobody_has_or_awaits(locator, usb_ports):
    modem = SerialPort("COM2", usb=UsbIdentity(vendor=0x12D1, product=0x1001))
    held, awaited, new = ch340("COM3", "1-3"), uno("COM4", "1-4"), ch340("COM5", "1-5")
    usb_ports += [SerialPort("COM1"), modem, held, awaited, new]
    locator.claim(locator.follow(saved(held)))
    locator.follow(saved(awaited))
    assert locator.new_ports() == [new]
