"""From a move at the table to the pins of the compiled sketch, running in simavr."""

from dicekeeper.engine.record import Record
from dicekeeper.firmware_bridge import Display, Layout
from tests.firmware_bridge.cable import eventually
from tests.firmware_bridge.lettering import lettered

SWORDS, BAGS = ["sword"] * 5, ["bag"] * 5


def test_a_round_of_dice_fights_on_the_strip_and_both_kinds_of_display(
    table, start_leds, new_arduino
):
    board = new_arduino()
    leds = start_leds(board.port)
    leds.set_layout(1, Layout(display=Display.TM1637))
    duel = table.start(Record(game="dice-fights", players=("Ana", "Bo")))

    def play(type, player, **fields):
        table.play(duel.id, duel.game.parse_move({"type": type, "player": player, **fields}))

    def expect(ana, bo):
        eventually(lambda: lettered(board.strip.pixels[:60]), ana + bo)

    def tm1637():
        return [display.text for display in board.tm1637[:3]]

    expect("WRRRRRRRRRR .....|R   B   G   ", "WRRRRRRRRRR .....|R   B   G   ")
    eventually(tm1637, ["20. 0", "20. 0", "    "])

    play("roll", 0, faces=SWORDS)
    expect(" RRRRRRRRRR .....|R   B   G   ", "WRRRRRRRRRR .....|R   B   G   ")

    play("override", 1, total="bank", value=15)
    play("roll", 1, faces=BAGS)
    table.tap(duel.id, "fight")
    expect(" RRRRRRRRRR .....|R   B   G   ", "WRRRRRRRr.. GGGg.|R   B   G   ")
    eventually(tm1637, ["20. 0", "15.20", "    "])

    play("buy", 1, item="defense")
    leds.set_layout(1, Layout(display=Display.MAX7219))
    eventually(lambda: lettered(board.strip.pixels[47:60]), "|R   Bb  G   ")
    digits = ["  20.   0", "  15.  13", "        "]
    eventually(lambda: [board.max7219.text(chip) for chip in range(3)], digits)

    play("override", 1, total="life", value=0)
    expect("Yyy" * 10, " " * 29 + "r")


def test_a_wound_flashes_white_on_the_data_pin(table, start_leds, new_arduino):
    board = new_arduino()
    start_leds(board.port)
    rolls = [
        {"type": "roll", "player": 0, "faces": SWORDS},
        {"type": "roll", "player": 1, "faces": BAGS},
    ]
    duel = table.start(Record(game="dice-fights", players=("Ana", "Bo"), moves=rolls))
    eventually(lambda: board.built_in_led)

    def flashed():
        # A loaded machine can sleep through a flash, so the fight is fought until one is seen.
        table.tap(duel.id, "fight")
        table.undo(duel.id)
        return {lettered(pixels[1:3] + pixels[30:60]).upper() for pixels in board.strip.history}

    eventually(lambda: "RR" + "W" * 30 in flashed())
