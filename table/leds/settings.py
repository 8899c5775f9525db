"""What is remembered of the LEDs: settings/leds.json."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self

from pydantic import model_validator

from engine.data import Data
from firmware_bridge import MOST_BOARDS, Board, SerialPort, UsbIdentity, same_device
from table.leds.layouts import TypedLayout
from table.leds.words import TOO_MANY_BOARDS, port_taken
from table.settings import Section


class SavedIdentity(UsbIdentity, Data):
    pass


class SavedBoard(Board, Data):
    usb: SavedIdentity | None = None
    layout: TypedLayout = TypedLayout()
    connect: bool = True
    """If false, only the layout is kept: for when `--leds` or auto brings the board in."""

    @property
    def board(self) -> Board:
        return Board.model_validate(self.model_dump(include=set(Board.model_fields)))


class LedSettings(Section):
    name = "leds"

    auto: bool = False
    on_dashboard: bool = False
    screen: TypedLayout = TypedLayout()
    boards: tuple[SavedBoard, ...] = ()

    @property
    def to_connect(self) -> tuple[Board, ...]:
        return tuple(saved.board for saved in self.boards if saved.connect)

    def entry_for(self, board: Board, ports: Sequence[SerialPort]) -> SavedBoard | None:
        """By USB identity before name: a layout may allow a current that is unsafe elsewhere."""
        ranked = [(_likeness(saved.board, board, ports), saved) for saved in self.boards]
        likeness, closest = max(ranked, key=lambda pair: pair[0], default=(0, None))
        return closest if likeness else None

    @model_validator(mode="after")
    def _can_all_be_driven(self) -> Self:
        if len(self.to_connect) > MOST_BOARDS:
            raise ValueError(TOO_MANY_BOARDS)
        for one, other in combinations(self.to_connect, 2):
            if one.clashes_with(other):
                raise ValueError(port_taken(other.port))
        return self


def _likeness(saved: Board, board: Board, ports: Sequence[SerialPort]) -> int:
    """0 if they are different boards, and higher the surer it is that they are one."""
    same_name = same_device(saved.port, board.port)
    if saved.usb is None or board.usb is None:
        return 3 if saved == board else int(same_name)
    if not saved.usb.looks_like(board.usb):
        return 0
    if saved.usb.is_unique or (saved.usb.socket and saved.usb == board.usb):
        return 2
    is_elsewhere = saved.usb != board.usb and any(port.usb == saved.usb for port in ports)
    return int(same_name and not is_elsewhere)
