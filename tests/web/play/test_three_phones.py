"""Phones at the table, in Chromium."""

import json
import re

from playwright.sync_api import expect

from tests.support.fights import given, play, roll, start

# Notes every message of the page's own stream, and listens to the API's as well.
EAVESDROP = """
window.overheard = [];
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => overheard.push(data));
  }
};
new EventSource("/api/events");
"""


def sit(open_page, name):
    phone = open_page(phone=True)
    phone.add_init_script(EAVESDROP)
    phone.get_by_role("button", name=name, exact=True).click()
    expect(phone.locator("html[data-connected] .mine h2")).to_have_text(name)
    return phone


def press(phone, name):
    phone.locator(".mine").get_by_role("button", name=re.compile(rf"^{name}\b")).click()


def roll_and_keep(table, phones, *rolls):
    for seat, spelled in zip(table.current.state.standing, rolls, strict=True):
        play(table, roll(seat, spelled))
    for phone in phones:
        press(phone, "Keep")


def test_three_phones_play_a_game_and_no_target_leaks(open_page, table):
    game = start(table, *given(1, life=5), *given(2, life=7), players=3)
    phones = ana, bo, cy = [sit(open_page, name) for name in ("Ana", "Bo", "Cy")]
    expect(ana.locator(".player:not(.mine) button")).to_have_count(0)

    roll_and_keep(table, phones, "xx$$$", "xxxxx", "xxxxx")
    press(ana, "Cy")
    press(bo, "Cy")
    expect(ana.locator(".mine")).to_contain_text("Your secret target: Cy")
    expect(cy.locator(".log")).to_contain_text("Bo has chosen a target.")
    expect(cy.locator(".log")).to_contain_text("Ana has chosen a target.")

    paths = ("/", f"/api/games/{game}", f"/api/games/{game}/record", f"/games/{game}/log")
    within_reach = [*cy.evaluate("overheard"), *(cy.request.get(path).text() for path in paths)]
    leak = re.compile(r'secret target|"target": ?2')
    assert any('"cause": "move"' in text for text in within_reach)
    assert not any(leak.search(text) for text in within_reach)
    assert leak.search(json.dumps(ana.request.get(f"/api/games/{game}").json()))

    press(cy, "Bo")
    expect(cy.locator(".mine")).to_contain_text("Out")
    for phone in phones:
        expect(phone.get_by_role("heading", level=1)).to_have_text("Ana wins!")

    # The last choice was Cy's to take back. All have seen the targets, so all choose again.
    cy.get_by_role("button", name="Undo").click()
    for phone, target in ((ana, "Cy"), (bo, "Cy"), (cy, "Ana")):
        press(phone, target)
    press(ana, "Extra die")
    expect(bo.locator("#player-0 [data-total=dice] .value")).to_have_text("6")
    roll_and_keep(table, (ana, bo), "xxxxxx", "oxxxx")
    expect(bo.get_by_role("heading", level=1)).to_have_text("Ana wins!")
    assert [fighter.life for fighter in table.current.state.players] == [11, 0, 0]


def test_a_phone_that_slept_catches_up_and_one_shown_out_is_told(open_page, table, client):
    start(table)
    phone = sit(open_page, "Ana")

    def set_hidden(hidden):
        phone.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    set_hidden(True)
    phone.context.set_offline(True)
    play(table, *given(0, life=7))
    set_hidden(False)
    expect(phone.get_by_role("alert")).to_contain_text("connection to the table is lost")
    phone.context.set_offline(False)
    expect(phone.locator(".mine [data-total=life] .value")).to_have_text("7")
    expect(phone.get_by_role("alert")).to_be_hidden()

    client.delete("/api/tokens")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("scan the QR code")
