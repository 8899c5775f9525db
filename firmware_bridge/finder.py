"""Says which port a board is on now, since a replugged board may come back under another name."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firmware_bridge.boards import Board
from firmware_bridge.ports import SerialPort, UsbIdentity, same_device


@dataclass(eq=False)
class Trail:
    """Where a board was last seen. `bystanders` were plugged in when it went missing."""

    device: str
    usb: UsbIdentity | None
    bystanders: Sequence[SerialPort] | None = None
    claimed: bool = False


class Finder:
    def __init__(self, list_ports: Callable[[], Sequence[SerialPort]]) -> None:
        self._list_ports = list_ports
        self._lock = threading.Lock()
        self._trails: list[Trail] = []

    def follow(self, board: Board) -> Trail:
        trail = Trail(board.port, board.usb)
        with self._lock:
            self._trails.append(trail)
        return trail

    def forget(self, trail: Trail) -> None:
        with self._lock:
            self._trails.remove(trail)

    def claim(self, trail: Trail) -> str | None:
        """The device to open, which no other board is given until it is released."""
        ports = self._list_ports()
        with self._lock:
            if trail.bystanders is None:
                trail.bystanders = ports
            port = self._locate(trail, ports)
            if port is None:
                return None
            trail.device, trail.usb, trail.claimed = port.device, port.usb, True
            return port.device

    def release(self, trail: Trail) -> None:
        ports = self._list_ports()
        with self._lock:
            trail.bystanders, trail.claimed = ports, False

    def newcomers(self) -> list[SerialPort]:
        """Ports with the USB identity of a known kind of board, that are no board's yet."""
        ports = self._list_ports()
        with self._lock:
            awaited = [self._locate(trail, ports) for trail in self._trails if not trail.claimed]
            return [
                port
                for port in ports
                if port.known_as and port not in awaited and not self._is_claimed(port)
            ]

    def _is_claimed(self, port: SerialPort) -> bool:
        return any(
            trail.claimed and same_device(trail.device, port.device) for trail in self._trails
        )

    def _locate(self, trail: Trail, ports: Sequence[SerialPort]) -> SerialPort | None:
        usb = trail.usb
        if usb is None:
            listed = (port for port in ports if same_device(port.device, trail.device))
            port = next(listed, SerialPort(trail.device))
            return None if self._is_claimed(port) else port

        alike = [port for port in ports if usb.looks_like(port.usb) and not self._is_claimed(port)]
        in_its_socket = [port for port in alike if usb.socket and port.usb == usb]
        other_sockets = [other.usb for other in self._trails if other.usb and other.usb.socket]
        unowned = [port for port in alike if port.usb not in other_sockets]
        by_its_name = [port for port in unowned if port.device == trail.device]
        # A look-alike that was there all along is some other gadget, and must not be written to.
        bystanders = ports if trail.bystanders is None else trail.bystanders
        arrived = [port for port in unowned if usb.is_unique or port not in bystanders]
        return next(iter(in_its_socket + by_its_name + arrived), None)
