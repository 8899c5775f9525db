"""The LEDs' saved set-up, in settings/leds.json, and keeping it in step with the boards."""

import threading
from collections.abc import Sequence
from itertools import combinations
from typing import Self

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from dicekeeper.engine.data import Data, Whole
from dicekeeper.engine.text import Text
from dicekeeper.firmware_bridge import (
    MOST_BOARDS,
    Board,
    Layout,
    LayoutFault,
    Place,
    SerialPort,
    UsbIdentity,
    same_device,
)
from dicekeeper.firmware_bridge.layout import (
    DARK_LED_MILLIAMPS,
    LEAST_MILLIAMPS_FOR_LIGHT,
    MOST_SEATS,
    USB_MILLIAMPS,
)
from dicekeeper.table.leds.words import TOO_MANY_BOARDS, port_taken
from dicekeeper.table.store.settings import Section, Settings

_FAULTS = {
    LayoutFault.TOO_LITTLE_CURRENT: Text(
        "this many LEDs need a higher current limit: {each} mA each, and {spare} mA more. "
        "Beyond {usb} mA, give the strip a power supply of its own first",
        each=DARK_LED_MILLIAMPS,
        spare=LEAST_MILLIAMPS_FOR_LIGHT,
        usb=USB_MILLIAMPS,
    ),
    LayoutFault.HALF_PLACED: Text("give the first and last LED for every player, or for none"),
    LayoutFault.PAST_THE_END: Text("a player’s place runs past the end of the strip"),
    LayoutFault.OVERLAP: Text("two places overlap, so give each LED to one player"),
}


_whole = TypeAdapter(Whole).validate_python


class PlaceInput(Place, Data):
    @field_validator("player", "first", "last", mode="before")
    @classmethod
    def _is_a_number(cls, raw: object) -> object:
        return None if raw is None else _whole(raw)


class LayoutInput(Layout, Data):
    """A layout as people type it, in a settings file or a request."""

    places: tuple[PlaceInput, ...] = Field(default=(), max_length=MOST_SEATS)

    @field_validator("leds", "turn", "brightness", "milliamps", mode="before")
    @classmethod
    def _is_a_number(cls, raw: object) -> object:
        return _whole(raw)

    @model_validator(mode="wrap")
    @classmethod
    def _put_faults_into_words(cls, raw: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(raw)
        except ValidationError as error:
            match error.errors()[0].get("ctx", {}).get("error"):
                case ValueError(args=[LayoutFault() as fault]):
                    raise ValueError(_FAULTS[fault]) from error
            raise


class SavedIdentity(UsbIdentity, Data):
    pass


class SavedBoard(Board, Data):
    usb: SavedIdentity | None = None
    layout: LayoutInput = LayoutInput()
    connect: bool = True
    """If false, only the layout is kept: for when `--leds` or auto brings the board in."""

    @property
    def board(self) -> Board:
        return Board.model_validate(self.model_dump(include=set(Board.model_fields)))


class LedSettings(Section):
    name = "leds"

    auto: bool = False
    on_dashboard: bool = False
    screen: LayoutInput = LayoutInput()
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


class LedSettingsStore:
    """A change that cannot be saved raises, and leaves everything as it was."""

    def __init__(self, store: Settings) -> None:
        self.settings = store.load(LedSettings)
        self._store = store
        self._lock = threading.RLock()
        # By board id, since a board's port name and its USB socket can both change.
        self._entries: dict[int, SavedBoard] = {}

    def layout_for(self, board_id: int, board: Board, ports: Sequence[SerialPort]) -> Layout:
        with self._lock:
            unsaved = SavedBoard(**board.model_dump(), connect=False)
            self._entries[board_id] = self.settings.entry_for(board, ports) or unsaved
            return self._entries[board_id].layout

    def change(self, **changes: object) -> None:
        with self._lock:
            changed = LedSettings.parse({**dict(self.settings), **changes}, Text("The LEDs"))
            if changed != self.settings:
                self._store.save(changed)
                self.settings = changed

    def change_board(self, board_id: int, **changes: object) -> None:
        with self._lock:
            old = self._entries[board_id]
            new = SavedBoard.parse({**dict(old), **changes}, Text("The board"))
            boards = [new if saved == old else saved for saved in self.settings.boards]
            self.change(boards=boards if old in self.settings.boards else [*boards, new])
            self._entries[board_id] = new

    def follow(self, board_id: int, board: Board) -> None:
        """A saved board that has moved to another socket is looked for there next time."""
        with self._lock:
            entry = self._entries[board_id]
            if board.usb and entry in self.settings.boards and entry.board.usb != board.usb:
                self.change_board(board_id, port=board.port, usb=board.usb.model_dump())

    def disconnect(self, board_id: int) -> None:
        """Its layout is kept, in case it comes back."""
        with self._lock:
            if self._entries[board_id].connect:
                self.change_board(board_id, connect=False)
