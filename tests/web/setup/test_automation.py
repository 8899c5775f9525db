import io

from PIL import Image
from playwright.sync_api import expect

from dicekeeper.engine.record import Record
from dicekeeper.table.webhooks import Subscription
from tests.support.camera import until
from tests.support.fights import kept, play, start
from tests.support.receiver import SECRET


def test_the_overlay_is_transparent_has_no_controls_and_follows_the_table(table, page):
    page.goto("/overlay")
    start(table)
    for raw in kept("xxxx$", "o$$$$"):
        play(table, raw)
    expect(page.locator("#player-1 .value")).to_have_text(["17", "4"])
    expect(page.locator(".ticker")).to_contain_text("3 damage")
    expect(page.locator("a, button, input, select, form")).to_have_count(0)
    shot = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    card = page.locator("#player-0").bounding_box()
    opacity = [shot.getpixel(at)[3] for at in ((640, 100), (card["x"] + 30, card["y"] + 8))]
    assert opacity == [0, 255]

    table.start(Record(game="sinister-six", players=("Cy",)))
    expect(page.locator("h2")).to_have_text(["Cy"])


def test_the_host_adds_tests_and_removes_a_webhook(webhooks, receiver, page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/automation")
    page.get_by_label("Rolls").uncheck()
    page.get_by_label("Address").fill(receiver.url)
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Send a test").click()
    expect(page.locator(".hooks")).to_contain_text("Delivered: 1")
    assert receiver.notices[0]["event"] == "test"
    assert webhooks.senders[0].hook.events == ("damage", "win")
    assert SECRET not in page.content()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".hooks")).to_have_count(0)


def test_an_address_is_in_no_page_export_or_log(client, table, webhooks, receiver, caplog):
    receiver.statuses = [404]
    url = receiver.url.replace("//", f"//ana:{SECRET}@")
    added = client.post("/api/webhooks", json={"url": url})
    game = start(table)
    webhooks.test(added.json["id"])
    until(lambda: webhooks.senders[0].failed)
    paths = ("/", "/automation", "/api/webhooks", "/api/health", "/api/history.json")
    answers = [added, *map(client.get, (*paths, "/api/history.csv", f"/api/games/{game}/record"))]
    assert "It answered 404." in caplog.text
    assert SECRET not in caplog.text + "".join(answer.text for answer in answers)


def test_webhooks_are_the_hosts_business(table, webhooks, receiver, new_phone):
    hook = webhooks.add(Subscription(url=receiver.url)).hook
    phone, path = new_phone(), f"/api/webhooks/{hook.id}"
    answers = (
        *map(phone.get, ("/automation", "/api/webhooks")),
        phone.post("/api/webhooks", json={"url": receiver.url}),
        phone.post(f"{path}/test"),
        phone.delete(path),
    )
    assert {answer.status_code for answer in answers} == {403}
    with phone.get("/live?fragment=webhooks") as stream:
        assert next(stream.response) == b'data: {"webhooks": ""}\n\n'
