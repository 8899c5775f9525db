"""The shared screen, in Chromium."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from dicekeeper.vision.pictures import encode_jpeg
from tests.support.fights import each, fight, given, kept, move, play, roll, start


def card(page, seat):
    return page.locator(f"#player-{seat}")


def total(page, seat, name):
    return card(page, seat).locator(f"[data-total={name}] .value")


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def enter(page, seat, *faces):
    press(card(page, seat), "Enter dice")
    for face in faces:
        press(page.locator("dialog"), face)
    press(page, "Play this roll")
    expect(page.locator("dialog")).to_be_hidden()


def test_a_newcomer_sets_up_plays_a_round_by_hand_and_shops(page, table):
    page.goto("/")
    press(page, "Add a player")
    page.get_by_role("textbox", name="Player 1").fill("Nobody")
    page.get_by_role("textbox", name="Player 2").fill("Ana")
    press(page, "Remove player 1")
    page.get_by_text("House rules").first.click()
    page.get_by_label("Only one purchase a round").check()
    press(page, "Start the game")

    expect(page.get_by_role("heading", level=1)).to_contain_text("Roll your dice")
    assert table.current.game.players == ("Ana", "Player 2")
    enter(page, 0, "Sword", "Sword", "Sword", "Bag", "Bag")
    enter(page, 1, "Shield", "Bag", "Bag", "Bag", "Bag")
    expect(card(page, 1)).to_contain_text("As it lies: −2 life, making 18")
    press(page, "Fight!")
    expect(total(page, 1, "life")).to_have_text("18")
    expect(card(page, 1).get_by_role("button", name="Attack upgrade")).to_be_disabled()
    card(page, 1).get_by_role("button", name="Extra die").click()
    expect(total(page, 1, "dice")).to_have_text("6")
    expect(page.locator(".log")).to_contain_text("3 swords, 1 blocked, 2 damage")


def test_a_tap_corrects_a_die_and_a_conflict_is_explained(page, table):
    start(table, *kept("$$$xx", "ooooo"), move("buy", 0, item="die"))
    page.goto("/")
    card(page, 0).get_by_role("button", name="Correct this die").nth(2).click()
    press(page.locator("dialog"), "Sword")
    press(page, "Correct the roll")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("Ana buys “Extra die”")
    page.get_by_role("button", name="Correct it anyway").click()
    expect(page.locator(".log")).to_contain_text("Corrected: Ana rolls 3 swords, 2 bags.")
    assert (each(table, "bank"), each(table, "dice")) == ([2, 0], [5, 5])


def test_a_total_is_set_by_hand_with_a_preview_and_keys_fight_and_undo(page, table):
    start(table, roll(0, "xxxxx"), roll(1, "$$$$$"))
    page.goto("/")
    total(page, 1, "life").click()
    page.get_by_role("spinbutton").fill("4")
    press(page, "One more")
    expect(page.locator("dialog")).to_contain_text("−15, making 5.")
    press(page, "Set it")
    expect(page.locator(".log")).to_contain_text("Set by hand for Bo: Life 20 → 5.")
    expect(card(page, 1).locator("[data-total=life]")).to_be_focused()

    page.get_by_role("heading", level=1).click()
    page.keyboard.press("Space")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ana wins!")
    page.keyboard.press("u")
    expect(total(page, 1, "life")).to_have_text("5")


def test_a_double_tap_buys_once(page, table):
    start(table, *given(0, bank=30), *kept("ooooo", "ooooo"))
    page.goto("/")
    offer = card(page, 0).get_by_role("button", name="Extra die")
    offer.dblclick(delay=100)
    expect(total(page, 0, "dice")).to_have_text("6")
    press(card(page, 0), "Done")
    expect(page.locator(".round b")).to_have_text("2")
    assert each(table, "dice") == [6, 5]


def test_dice_picked_for_a_reroll_stay_picked_while_others_move(page, table):
    start(table, roll(0, "xx$$o"), roll(1, "ooooo"), rerolls="strict")
    page.goto("/")
    card(page, 0).locator(".slot").nth(2).click()
    play(table, move("keep", 1))
    expect(card(page, 1)).to_contain_text("Ready")
    press(card(page, 0), "Declare")
    press(card(page, 0), "On screen")
    expect(page.locator(".log")).to_contain_text("Ana re-rolls")
    assert table.record(table.current.id).moves[3]["faces"] == ["bag"]


def test_files_that_are_no_use_say_why_and_a_record_opens(page, table):
    def upload(label, contents):
        file = {"name": "file", "mimeType": "application/octet-stream", "buffer": contents}
        page.get_by_label(label, exact=True).first.set_input_files(file)

    page.goto("/")
    upload("Open a game record", json.dumps(fight(move("keep", 0))).encode())
    expect(page.locator("#toasts")).to_contain_text("Move 1")
    upload("Open a game record", json.dumps(fight(roll(1, "xxxxx"))).encode())
    expect(page.locator("html[data-connected] .log")).to_contain_text("Bo rolls 5 swords.")
    upload("Photo", b"Dear diary")
    expect(page.locator("#toasts")).to_contain_text("not a picture")
    upload("Photo", encode_jpeg(np.full((480, 640, 3), 120, np.uint8)))
    expect(page.locator("dialog")).to_contain_text("The photo shows 0 dice, and this roll needs 5")
    assert table.current.version == 1


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1280, 720), (390, 844)])
def test_long_names_and_many_dice_do_not_push_the_page_sideways(open_page, client, width, height):
    page = open_page(viewport={"width": width, "height": height})
    crowd = fight(*given(0, dice=25, bank=30), *kept("x" * 25, *["$$$$$"] * 7), players=8)
    client.post("/api/games", json={**crowd, "players": ["W" * 39 + str(n) for n in range(8)]})
    page.goto("/")
    assert page.locator("html").evaluate("html => html.scrollWidth") <= width
