import re

from playwright.sync_api import expect

from tests.support.fights import dice, given, kept, move, play, roll, start

# A headless browser has no voice, so what it would say is written on the page instead.
TRANSCRIBE = """
speechSynthesis.speak = (utterance) => document.body.append(
  Object.assign(document.createElement("q"), { textContent: utterance.text, lang: utterance.lang })
);
"""


def last_call(client):
    call = re.findall(r"data-call=.*?</p>", client.get("/").text, re.S)[-1]
    return re.findall(r"<span>(.*?)</span>", call)


def test_each_result_is_spoken_once_and_only_when_asked_for(table, page):
    game = start(table)
    page.add_init_script(TRANSCRIBE)
    page.goto("/")
    play(table, roll(0, "xxx$$"))
    expect(page.locator("[data-call]")).to_have_count(1)
    page.get_by_text("Menu", exact=True).click()
    page.get_by_role("button", name="Call out results").press("Enter")
    spoken = page.locator("q[lang=en]")
    expect(spoken).to_have_text(["Results will be called out."])

    page.reload()
    for raw in (roll(1, "ooooo"), move("keep", 0)):
        play(table, raw)
    expect(spoken).to_have_text(["Bo rolls 5 shields."])
    table.correct(game, 2, dice("oooo$"))
    expect(spoken).to_have_text(["Bo rolls 5 shields.", "Correction for Bo: Bag, not Shield."])


def test_after_a_correction_only_the_change_is_called(client, table):
    game = start(table, *kept("xxxoo", "oxxxx"))
    table.correct(game, 1, dice("xxxxo"))
    assert last_call(client) == [
        "Correction for Ana: Sword, not Shield.",
        "Ana: Life is now 17.",
        "Bo: Life is now 17.",
    ]
    table.undo(game)
    assert last_call(client) == ["Undone.", "Ana: Life is now 18.", "Bo: Life is now 18."]


def test_a_correction_that_ends_the_game_says_so(client, table):
    table.correct(start(table, *given(1, life=3), *kept("xxooo", "$$$$$")), 2, dice("xxxoo"))
    assert last_call(client)[-2:] == ["Bo is out on 0 life.", "Ana wins as the last one standing."]
