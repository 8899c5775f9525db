"""The whole path, in Chromium: simulated pictures, the shipped models, the rules, the page."""

import re

from playwright.sync_api import expect

from dicekeeper.table.camera import Camera
from dicekeeper.table.game.steps import Source
from tests.support.fights import fight

# The rulebook's 20 lives take minutes of throwing.
SHORT = {"life": 5, "die_sides": ["sword"] * 4 + ["shield", "bag"]}
MOST_TAPS = 500
TAP = """button => {
  const version = button.closest(".game")?.dataset.version;
  if (button.id !== "rematch") button.click();
  return version;
}"""


def test_a_game_is_played_from_the_practice_camera_to_a_winner(page, table, client):
    table.attach(Camera(table, "none")).start()
    page.goto("/")
    page.get_by_role("button", name="Try the practice table").click()
    expect(page.locator(".camera-panel")).to_contain_text(re.compile("simulated", re.I))
    client.post("/api/games", json={**fight(sudden_death=True), "rules": SHORT})

    # A die that the reader doubts stops for a tap, as it would at a real table.
    answer = page.locator(".question .open button, .question .primary")
    tap = page.locator("#tap-fight, #tap-next-round, #rematch").or_(answer).first
    for _ in range(MOST_TAPS):
        if table.current.state.winners:
            break
        if (version := tap.evaluate(TAP)) is None:
            page.wait_for_timeout(100)
        elif not table.current.state.winners:
            expect(page.locator(".game")).not_to_have_attribute("data-version", version)

    (winner,) = table.current.state.winners
    name = table.current.game.players[winner]
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{name} wins!")
    rolls = [step for step in table.log(table.current.id, limit=999) if step.dice]
    assert {(step.source, len(step.dice)) for step in rolls} == {(Source.PRACTICE, 5)}

    page.get_by_role("button", name="See or correct this roll").first.click()
    picture = page.get_by_alt_text("The dice as the camera saw them")
    expect(picture).to_have_js_property("naturalWidth", rolls[0].evidence.size[0])
