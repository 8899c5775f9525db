import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dicekeeper.engine.refusals import Malformed
from dicekeeper.web.app import create_app
from tests.support.fights import each, given, move, roll, start

STORED = Path(__file__).with_name("stored") / "odds-format-1.json"
IN_PERIL = (*given(0, life=1), roll(0, "oxx$$"), roll(1, "xxooo"), move("keep", 1))


def test_a_player_turns_odds_on_chooses_an_aim_and_edits_the_faces(table, page):
    start(table, *IN_PERIL)
    page.goto("/")
    expect(page.locator(".odds table")).to_have_count(0)
    odds = page.locator("#odds-0")
    odds.get_by_role("switch").press("Enter")
    expect(odds.locator(".advice .die")).to_have_count(4)
    expect(odds.get_by_role("switch")).to_be_focused()
    expect(page.locator(".odds table")).to_have_count(1)
    expect(odds).to_contain_text("Assumes two faces of each symbol.")
    dying = odds.locator("tbody td:last-child")
    expect(dying).to_have_text(["100%", "20%"])  # (4/6)⁴

    odds.get_by_role("button", name="Edit the faces").click()
    page.locator('[name="die.sword"]').fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("must add up to 6")
    page.locator('[name="die.shield"]').fill("3")
    page.get_by_role("button", name="Save").click()
    expect(dying).to_have_text(["100%", "6%"])  # (3/6)⁴
    expect(odds).to_contain_text("Assumes the faces that you gave.")

    odds.get_by_label("Aim").select_option(label="Deal damage")
    expect(odds.locator(".advice .die.sword")).to_have_count(0)
    expect(odds.locator(".advice .die")).to_have_count(3)

    odds.get_by_label("Aim").select_option(label="Afford: Game box")
    expect(odds.locator(".advice")).to_contain_text("Out of reach this round.")

    page.goto("/new")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("/")
    assert table.current.game.rules.die_sides.count("shield") == 3
    assert each(table, "life") == [20, 20]


def test_a_phones_odds_are_its_own(client, table, new_phone):
    start(table, *IN_PERIL)
    ana, bo = new_phone(seat=0), new_phone(seat=1)
    assert bo.put("/api/odds/players/0", json={"aim": "survive"}).status_code == 403
    assert ana.put("/api/odds/players/0", json={"aim": "survive"}).status_code == 200
    assert ["Throw again" in each.get("/").text for each in (ana, bo, client)] == [
        True,
        False,
        False,
    ]


def test_only_the_certain_reads_as_certain(app):
    shown = [str(app.jinja_env.filters["percent"](each)) for each in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_format_1_opens_and_a_newer_one_is_refused(table):
    (table.folder / "settings").mkdir(exist_ok=True)
    stored = shutil.copy(STORED, table.folder / "settings" / "odds.json")
    start(table, roll(0, "xxxx$"), roll(1, "$$$$$"))
    shown = create_app(table).test_client().get("/").text
    assert re.findall(r"<td>(\d\.\d)</td>", shown) == ["4.0", "4.5"]
    stored.write_text('{"format": 2}')
    with pytest.raises(Malformed, match=r"odds\.json.*newer"):
        create_app(table)
