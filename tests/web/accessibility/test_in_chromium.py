"""A whole game in Spanish on a phone, one by keyboard alone, and the ways to see the table."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.fights import each, given, kept, play, roll, start

TABLET = {"width": 1024, "height": 768}
MOST_TABS = 80


def tap(within, name):
    within.get_by_role("button", name=re.compile(rf"^\s*{name}(?!\w)")).tap()


def enter(page, seat, *faces):
    tap(page.locator(f"#player-{seat}"), "Anotar")
    dialog = page.get_by_role("dialog")
    for face in faces:
        tap(dialog, face)
    tap(dialog, "Anotar la tirada")
    expect(dialog).to_be_hidden()


def test_a_whole_game_in_spanish_at_phone_size(open_page, table):
    page = open_page(locale="es-AR", **PHONE)
    call = page.get_by_role("heading", level=1)
    page.goto("/")
    expect(call).to_have_text("¿A qué jugamos?")
    page.get_by_label("Jugador 1", exact=True).fill("Inés")
    page.get_by_label("Jugador 2", exact=True).fill("Toño")
    tap(page, "Empezar la partida")
    expect(call).to_contain_text("Tira los dados")

    enter(page, 0, *["Espada"] * 5)
    enter(page, 1, "Escudo", *["Bolsa"] * 4)
    expect(call).to_contain_text("Tira de nuevo o plántate")
    tap(page, "¡A pelear!")
    expect(page.locator("#call")).to_contain_text("4 de daño. Toño queda con 16 de vida.")
    tap(page.locator("#player-1"), "Dado adicional")
    expect(page.locator(".log")).to_contain_text("Toño compra «Dado adicional» por 3 de botín")

    for life in (11, 6, 1, -4):
        enter(page, 0, *["Espada"] * 5)
        play(table, roll(1, "xxxxxx" if life < 11 else "xxxxx$"))
        expect(page.locator("#player-1 .outcome")).to_contain_text(f"queda en {life}")
        tap(page, "¡A pelear!")
        expect(page.locator("#player-1 [data-total=life] .value")).to_have_text(str(life))
    expect(call).to_have_text("¡Gana Inés!")
    assert each(table, "life") == [-3, -4]


def test_each_phone_has_its_own_language_and_keeps_it(open_page, table):
    start(table)
    ana, bo = open_page(phone=True), open_page(phone=True)
    ana.get_by_text("Menu", exact=True).locator("..").tap()
    tap(ana, "Español")
    expect(ana.locator("html[data-connected]")).to_have_attribute("lang", "es")
    play(table, roll(0, "xxxx$"))
    expect(ana.locator(".log")).to_contain_text("Ana saca 4 espadas, 1 bolsa.")
    expect(bo.locator(".log")).to_contain_text("Ana rolls 4 swords, 1 bag.")


def tab_to(page, control):
    expect(control).to_be_enabled()
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            expect(control).to_have_css("outline-style", "solid")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def press(page, control, times=1):
    tab_to(page, control)
    for _ in range(times):
        page.keyboard.press("Enter")


def test_a_game_is_played_by_keyboard_alone_and_announced(page, table):
    def button(name, within=page):
        return within.get_by_role("button", name=name).first

    start(table, *given(1, life=5), roll(1, "xxxxx"))
    page.goto("/")
    # A screen reader hears only of a region that stays on the page while its words change.
    region = page.locator("#call[aria-live=polite]").element_handle()
    dialog, ana = page.get_by_role("dialog"), page.locator("#player-0")

    press(page, button("Enter dice", ana))
    expect(dialog).to_be_visible()
    page.keyboard.press("Escape")
    expect(button("Enter dice", ana)).to_be_focused()
    page.keyboard.press("Enter")
    press(page, button("Sword", dialog), times=5)
    press(page, button("Play this roll"))
    expect(dialog).to_be_hidden()
    press(page, button("Fight!"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Ana wins!")
    assert region.evaluate("region => region.isConnected")
    assert "5 damage. Bo has 0 life." in region.text_content()

    page.keyboard.press("u")
    expect(button("Fight!")).to_be_visible()
    assert each(table, "life") == [20, 5]


def test_motion_and_theme_follow_the_system(open_page, table):
    start(table, roll(0, "xxxxx"))
    page = open_page(reduced_motion="no-preference", color_scheme="light")
    page.goto("/")
    dice, root = page.locator(".thrown"), page.locator("html")
    expect(dice).to_have_css("animation-name", "land")
    expect(root).to_have_css("color-scheme", "light")
    page.emulate_media(reduced_motion="reduce", color_scheme="dark")
    expect(dice).to_have_css("animation-name", "none")
    expect(root).to_have_css("color-scheme", "dark")


def test_face_to_face_turns_the_far_players_card_and_dialogs_toward_them(open_page, table):
    start(table, *kept("xxxxx", "o$$$$"))
    page = open_page(viewport=TABLET, has_touch=True)
    page.goto("/")
    page.get_by_text("Menu", exact=True).tap()
    tap(page, "Face to face")
    page.reload()
    near, far, dialog = page.locator("#player-0"), page.locator("#player-1"), page.locator("dialog")
    expect(far).to_have_css("rotate", "180deg")
    expect(near).to_have_css("rotate", "none")
    boxes = [part.bounding_box() for part in (far, page.locator("#turn"), near)]
    edges = [edge for box in boxes for edge in (box["y"], box["y"] + box["height"])]
    assert edges == sorted(edges)
    assert edges[-1] <= TABLET["height"]

    tap(far, "Extra die")
    for card, turn in ((far, "180deg"), (near, "none")):
        tap(card, "Enter dice")
        expect(dialog).to_have_css("rotate", turn)
        tap(dialog, "Close")
    assert each(table, "dice") == [5, 6]
    tap(page, "Undo")
    expect(far.locator("[data-total=dice] .value")).to_have_text("5")

    page.get_by_text("Menu", exact=True).tap()
    tap(page, "Face to face")
    expect(far).to_have_css("rotate", "none")
