"""What people are told about a board."""

from dicekeeper.engine.text import Text
from dicekeeper.firmware_bridge import MOST_BOARDS, BoardKind, BoardState, BoardStatus

KINDS = {
    BoardKind.DETECT: Text("Unknown kind"),
    BoardKind.FIRMWARE: Text("Dicekeeper sketch"),
    BoardKind.WLED: Text("WLED"),
    BoardKind.ADALIGHT: Text("Adalight"),
}

STATES = {
    BoardState.STARTING: Text("starting"),
    BoardState.READY: Text("ready"),
    BoardState.ABSENT: Text("unplugged"),
    BoardState.DENIED: Text("no permission"),
    BoardState.BUSY: Text("port in use"),
    BoardState.NOT_SERIAL: Text("not a serial port"),
    BoardState.SILENT: Text("not answering"),
    BoardState.BABBLING: Text("sending nonsense"),
    BoardState.SLOW: Text("not keeping up"),
    BoardState.WRONG_VERSION: Text("another version"),
    BoardState.TOO_LONG: Text("strip too long"),
}

TOO_MANY_BOARDS = Text("a table drives at most {limit} LED boards", limit=MOST_BOARDS)

WAYS_OUT = {
    BoardState.ABSENT: Text(
        "Plug the board in. If it is in, plug it in again, or try another cable: some only charge."
    ),
    BoardState.DENIED: Text(
        "On Linux, join the dialout group with “sudo usermod -aG dialout $USER” and log in again."
    ),
    BoardState.BUSY: Text("Close the program that has it open, such as the Arduino IDE."),
    BoardState.NOT_SERIAL: Text("Remove it, and pick one of the listed ports."),
    BoardState.SLOW: Text("Try a shorter cable, or another USB socket."),
    BoardState.WRONG_VERSION: Text("Flash it with the sketch of this version of Dicekeeper."),
    BoardState.TOO_LONG: Text("Its end stays dark. Use fewer LEDs, or add a second board."),
}

_IF_NOT_UNDERSTOOD = {
    BoardKind.DETECT: Text("Flash the sketch onto it, or add it again and say what kind it is."),
    BoardKind.FIRMWARE: Text("Flash the sketch onto it. If it runs WLED, add it again as WLED."),
    BoardKind.WLED: Text(
        "In WLED, set the baud rate to 115200 and keep the LEDs off the RX and TX pins."
    ),
    BoardKind.ADALIGHT: Text("Check that it runs an Adalight sketch at 115200 baud."),
}


def way_out(status: BoardStatus) -> Text | None:
    if status.state in (BoardState.SILENT, BoardState.BABBLING):
        return _IF_NOT_UNDERSTOOD[status.board.kind]
    return WAYS_OUT.get(status.state)


def port_taken(port: str) -> Text:
    return Text("{port} is an LED board already", port=port)
