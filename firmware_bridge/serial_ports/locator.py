"""Says which port a board is on now, since a replugged board may come back under another name."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dicekeeper.firmware_bridge.boards import Board
from dicekeeper.firmware_bridge.serial_ports.listing import SerialPort, UsbIdentity, same_device


@dataclass(eq=False)
class LastSeen:
    """Where a board was last seen. `other_ports` were there when it went missing."""

    device: str
    usb: UsbIdentity | None
    other_ports: Sequence[SerialPort] | None = None
    claimed: bool = False


class PortLocator:
    def __init__(self, list_ports: Callable[[], Sequence[SerialPort]]) -> None:
        self._list_ports = list_ports
        self._lock = threading.Lock()
        self._last_seen: list[LastSeen] = []

    def follow(self, board: Board) -> LastSeen:
        last_seen = LastSeen(board.port, board.usb)
        with self._lock:
            self._last_seen.append(last_seen)
        return last_seen

    def forget(self, last_seen: LastSeen) -> None:
        with self._lock:
            self._last_seen.remove(last_seen)

    def claim(self, last_seen: LastSeen) -> str | None:
        """The device to open, which no other board is given until it is released."""
        ports = self._list_ports()
        with self._lock:
            if last_seen.other_ports is None:
                last_seen.other_ports = ports
            port = self._locate(last_seen, ports)
            if port is None:
                return None
            last_seen.device, last_seen.usb, last_seen.claimed = port.device, port.usb, True
            return port.device

    def release(self, last_seen: LastSeen) -> None:
        ports = self._list_ports()
        with self._lock:
            last_seen.other_ports, last_seen.claimed = ports, False

    def new_ports(self) -> list[SerialPort]:
        """Ports with the USB identity of a known kind of board, that are no board's yet."""
        ports = self._list_ports()
        with self._lock:
            awaited = [
                self._locate(last_seen, ports)
                for last_seen in self._last_seen
                if not last_seen.claimed
            ]
            return [
                port
                for port in ports
                if port.known_as and port not in awaited and not self._is_claimed(port)
            ]

    def _is_claimed(self, port: SerialPort) -> bool:
        return any(
            last_seen.claimed and same_device(last_seen.device, port.device)
            for last_seen in self._last_seen
        )

    def _locate(self, last_seen: LastSeen, ports: Sequence[SerialPort]) -> SerialPort | None:
        usb = last_seen.usb
        if usb is None:
            listed = (port for port in ports if same_device(port.device, last_seen.device))
            port = next(listed, SerialPort(last_seen.device))
            return None if self._is_claimed(port) else port

        alike = [port for port in ports if usb.looks_like(port.usb) and not self._is_claimed(port)]
        in_its_socket = [port for port in alike if usb.socket and port.usb == usb]
        other_sockets = [other.usb for other in self._last_seen if other.usb and other.usb.socket]
        unowned = [port for port in alike if port.usb not in other_sockets]
        by_its_name = [port for port in unowned if port.device == last_seen.device]
        # A look-alike that was there all along is some other gadget, and must not be written to.
        other_ports = ports if last_seen.other_ports is None else last_seen.other_ports
        arrived = [port for port in unowned if usb.is_unique or port not in other_ports]
        return next(iter(in_its_socket + by_its_name + arrived), None)
