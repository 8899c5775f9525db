"""Gauges in, serial bytes out. Knows no game.

A Scene is painted through a Layout into a Picture, and each board's Link carries the newest
picture to its port through the Driver for its kind. The Bridge holds them all.
"""

from firmware_bridge.boards import MOST_BOARDS, Board, BoardState, Kind
from firmware_bridge.bridge import Bridge, NoSuchBoard, PortTaken, TooManyBoards
from firmware_bridge.layout import Layout, LayoutFault, Place
from firmware_bridge.link import BoardStatus
from firmware_bridge.painting.patterns import Pattern
from firmware_bridge.painting.power import milliamps
from firmware_bridge.picture import Display, Picture
from firmware_bridge.ports import SerialPort, UsbIdentity, identity_on, same_device, serial_ports
from firmware_bridge.scene import Gauge, Scene, Seat, Standing
from firmware_bridge.sketch import sketch_archive
from firmware_bridge.specs import BadSpec, Wiring, parse_specs

__all__ = [
    "MOST_BOARDS",
    "BadSpec",
    "Board",
    "BoardState",
    "BoardStatus",
    "Bridge",
    "Display",
    "Gauge",
    "Kind",
    "Layout",
    "LayoutFault",
    "NoSuchBoard",
    "Pattern",
    "Picture",
    "Place",
    "PortTaken",
    "Scene",
    "Seat",
    "SerialPort",
    "Standing",
    "TooManyBoards",
    "UsbIdentity",
    "Wiring",
    "identity_on",
    "milliamps",
    "parse_specs",
    "same_device",
    "serial_ports",
    "sketch_archive",
]
