"""The LED page in Chromium."""

from playwright.sync_api import expect

from dicekeeper.engine.moves import Override
from dicekeeper.engine.record import Record
from dicekeeper.firmware_bridge import Place, SerialPort, UsbIdentity
from tests.firmware_bridge.cable import eventually

DUEL = Record(game="dice-fights", players=("Ana", "Bo"))
FULL_RED = ".led-pixels i[title$=': 63, 0, 0']"


def test_a_newcomer_adds_an_arduino_lays_it_out_and_is_told_when_it_is_unplugged(
    page, table, start_leds, usb_ports, new_arduino
):
    arduino = new_arduino()
    usb_ports.append(SerialPort(arduino.port, "Uno", UsbIdentity(vendor=0x2341, product=0x43)))
    leds = start_leds()
    table.start(DUEL)
    page.goto("/leds")
    page.locator(".led-ports").get_by_role("button", name="Add").click()
    card = page.locator("#led-board-1")
    expect(card.locator("header")).to_contain_text("Dicekeeper sketch ready")
    expect(page.locator(".led-ports .chip")).to_have_text("Added")

    card.get_by_text("Layout", exact=True).click()
    card.get_by_label("Number of LEDs").fill("12")
    card.get_by_label("Digit displays").select_option("tm1637")
    for _ in range(2):
        card.get_by_role("button", name="Add a place").click()
    card.locator("[data-drop-place]").first.click()
    card.get_by_label("First LED").fill("13")
    card.get_by_label("Last LED").fill("8")
    card.get_by_role("button", name="Save layout").click()
    expect(page.locator(".toast")).to_contain_text("runs past the end of the strip")

    card.get_by_label("First LED").fill("12")
    card.get_by_role("button", name="Save layout").click()
    expect(card.locator(".led-pixels i")).to_have_count(12)
    assert leds.boards()[0].layout.places[0].model_dump() == dict(Place(player=1, first=11, last=7))
    eventually(lambda: arduino.strip.pixels[6:11], [(0, 0, 0)] + [(63, 0, 0)] * 4)
    expect(card.locator(FULL_RED)).to_have_count(4)
    # "20. 0": five segments for the 2, six for each 0, and the dot.
    expect(card.locator(".led-displays .lit")).to_have_count(18)

    card.get_by_role("button", name="Identify").click()
    eventually(lambda: any((31, 0, 63) in pixels for pixels in arduino.strip.history))

    usb_ports.clear()
    arduino.unplug()
    expect(card.locator(".notice")).to_contain_text("Plug the board in")
    card.locator("#led-actions-1").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", name="On-screen strip")).to_be_visible()


def test_with_no_hardware_the_strip_follows_the_game_on_the_dashboard(page, table, start_leds):
    leds = start_leds()
    duel = table.start(DUEL)
    page.goto("/leds")
    page.get_by_label("Show the LEDs on the dashboard").check()
    page.get_by_label("Find boards automatically").check()
    eventually(lambda: leds.settings.on_dashboard and leds.auto)

    page.goto("/")
    expect(page.get_by_role("link", name="LEDs: no board found")).to_be_visible()
    # Each player has ten LEDs of life, and one bead of attack.
    expect(page.locator(FULL_RED)).to_have_count(22)
    table.play(duel.id, Override(player=0, total="life", value=6))
    expect(page.locator(FULL_RED)).to_have_count(15)
