import pytest

from dicekeeper.engine.record import Record
from dicekeeper.engine.refusals import Malformed
from dicekeeper.firmware_bridge import BoardKind, BoardState, Layout, SerialPort, UsbIdentity
from dicekeeper.table.leds import SCREEN
from dicekeeper.table.refusals import NotFound, StoreFault
from tests.firmware_bridge.cable import eventually
from tests.firmware_bridge.lettering import lettered
from tests.firmware_bridge.wled import Wled

DUEL = Record(game="dice-fights", players=("Ana", "Bo"))


def ch340(cable, socket):
    return SerialPort(cable.port, usb=UsbIdentity(vendor=0x1A86, product=0x7523, socket=socket))


def running(leds):
    return [(each.board.port, each.board.kind, each.layout.leds) for each in leds.boards()]


def first_life_bar(cable):
    return [lettered(pixels[1:11]) for pixels in Wled().feed(cable.received()).shown[-1:]]


def test_the_lights_follow_a_resumed_game_its_moves_and_an_undo(table, start_leds, new_cable):
    cable, game = new_cable(), table.start(DUEL)
    start_leds(f"wled:{cable.port}")
    eventually(lambda: first_life_bar(cable), ["RRRRRRRRRR"])

    wound = {"type": "override", "player": 0, "total": "life", "value": 7}
    table.play(game.id, game.game.parse_move(wound))
    eventually(lambda: first_life_bar(cable), ["RRRr......"])

    table.undo(game.id)
    eventually(lambda: first_life_bar(cable), ["RRRRRRRRRR"])


def test_what_is_set_up_is_there_after_a_restart(start_leds, new_cable):
    port, leds = new_cable().port, start_leds()
    leds.set_layout(leds.add(port, BoardKind.WLED), Layout(leds=24))
    leds.set_layout(SCREEN, Layout(leds=12))
    leds.set_auto(True)

    leds = start_leds()
    assert running(leds) == [(port, BoardKind.WLED, 24)]
    assert (len(leds.strips()[SCREEN][1].pixels), leds.auto) == (12, True)


def test_the_flag_replaces_the_saved_boards_for_one_run_and_keeps_layouts(start_leds, new_cable):
    saved, named = new_cable().port, new_cable().port
    start_leds().add(saved, BoardKind.WLED)

    start_leds(named).set_layout(1, Layout(leds=30))
    assert running(start_leds(named)) == [(named, BoardKind.FIRMWARE, 30)]
    assert running(start_leds("none")) == []
    assert running(start_leds()) == [(saved, BoardKind.WLED, 60)]


def test_a_removed_board_stays_away_and_has_its_layout_when_added_again(start_leds, new_cable):
    port, leds = new_cable().port, start_leds()
    leds.set_layout(leds.add(port, BoardKind.WLED), Layout(leds=24))
    leds.remove(1)

    leds = start_leds()
    assert running(leds) == []
    leds.add(port, BoardKind.ADALIGHT)
    assert running(start_leds()) == [(port, BoardKind.ADALIGHT, 24)]


def test_auto_gives_look_alikes_their_own_layouts_back(start_leds, new_cable, usb_ports):
    one, other = new_cable(), new_cable()
    usb_ports += [ch340(one, "1-1"), ch340(other, "1-2")]
    leds = start_leds("auto")
    eventually(lambda: len(leds.boards()), 2)
    leds.set_layout(1, Layout(leds=11))
    leds.set_layout(2, Layout(leds=22))
    with pytest.raises(Malformed, match="would be found again"):
        leds.remove(1)
    leds.stop()

    usb_ports[:] = [ch340(one, "1-2"), ch340(other, "1-1")]
    leds = start_leds("auto")
    eventually(
        lambda: running(leds),
        [(one.port, BoardKind.DETECT, 22), (other.port, BoardKind.DETECT, 11)],
    )


def test_a_board_that_moved_is_looked_for_in_its_new_socket(start_leds, new_cable, usb_ports):
    before = new_cable()
    usb_ports.append(ch340(before, "1-1"))
    leds = start_leds()
    leds.add(before.port, BoardKind.WLED)
    eventually(lambda: bool(before.received()))
    usb_ports.clear()
    before.unplug()
    eventually(lambda: leds.health()["state"], "absent")

    after = new_cable()
    usb_ports.append(ch340(after, "1-2"))
    eventually(lambda: bool(after.received()))
    after.say(b"WLED 2405180\r\n")
    eventually(lambda: leds.settings.boards[0].usb.socket, "1-2")
    assert running(start_leds()) == [(after.port, BoardKind.WLED, 60)]


def test_health_speaks_for_the_board_in_trouble(start_leds, new_cable, tmp_path):
    assert start_leds().health() == {"state": "off", "boards": []}
    assert start_leds("auto").health() == {"state": "searching", "boards": []}

    well, missing = new_cable().port, str(tmp_path / "missing")
    leds = start_leds(f"adalight:{well}", missing)
    boards = [
        {"id": 1, "port": well, "kind": "adalight", "state": BoardState.READY},
        {"id": 2, "port": missing, "kind": "firmware", "state": BoardState.ABSENT},
    ]
    eventually(leds.health, {"state": "absent", "boards": boards})


def test_a_change_that_cannot_be_saved_is_not_made(table, start_leds, new_cable):
    port = new_cable().port
    leds = start_leds(port)
    (table.folder / "settings/leds.json").mkdir(parents=True)
    for change in (
        lambda: leds.add(new_cable().port, BoardKind.WLED),
        lambda: leds.set_layout(1, Layout(leds=5)),
        lambda: leds.set_auto(True),
    ):
        with pytest.raises(StoreFault, match=r"leds\.json cannot be written"):
            change()
    assert (running(leds), leds.auto) == ([(port, BoardKind.FIRMWARE, 60)], False)


def test_bad_requests_are_refusals(start_leds, new_cable):
    with pytest.raises(Malformed, match="'weld' is not a kind of board"):
        start_leds("weld:COM3")
    port = new_cable().port
    leds = start_leds(port)
    with pytest.raises(Malformed, match="is an LED board already"):
        leds.add(port, BoardKind.WLED)
    with pytest.raises(NotFound):
        leds.set_layout(2, Layout())
