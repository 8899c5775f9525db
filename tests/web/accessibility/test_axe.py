"""axe-core on every page and dialog: wide and light, then narrow and dark. Spanish runs longest."""

import os
from urllib.parse import urlsplit

import pytest
from filelock import FileLock

from dicekeeper.vision.training.art import npm
from dicekeeper.vision.training.cache import cache_folder
from tests.support.browser import PHONE
from tests.web.accessibility.tour import SCENES, dice_fights

AXE = "axe-core@4.11.4"
AUDITED = SCENES if os.environ.get("DICEKEEPER_WHOLE_TOUR") else (dice_fights,)
LAPTOP = {"width": 1280, "height": 800}
CHANGED_BY_THE_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
NOT_PAGES = {"static", "live.stream", "photos.picture", "photos.die_picture", "leds.sketch"}
SEEN_UNDER_ANOTHER_NAME = {"sinister_six.new", "camera.why"}

AUDIT = """async rules => {
  const { violations } = await axe.run(document.querySelector("dialog[open]") ?? document, {
    resultTypes: ["violations"],
    preload: false,
    // "region" is slow, and its findings are never serious.
    ...(rules ? { runOnly: rules } : { rules: { region: { enabled: false } } }),
  });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
# axe passes over folded text, and over the contrast of text on a card's faint gradient.
LAY_BARE = """() => {
  for (const it of document.querySelectorAll("details:not([data-menu])")) it.open = true;
  for (const it of document.querySelectorAll(".player, .turn")) it.style.backgroundImage = "none";
}"""
OPEN_DIALOG = """async url => {
  await (await import("/static/js/widgets/dialog.js")).openDialog(url);
  return document.querySelector("dialog").open;
}"""
OVERFLOW = """() => {
  const box = document.querySelector("dialog[open]") ?? document.documentElement;
  return box.scrollWidth - box.clientWidth;
}"""


@pytest.fixture(scope="session")
def axe(program):
    program("npm", "install Node.js")
    folder = cache_folder() / "npm"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "axe.lock"):
        npm.fetch([AXE], folder)
    return next(npm.files(AXE, ["axe.min.js"], folder)).decode()


def dress(page, size, theme):
    page.set_viewport_size(size)
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)


def faults(page):
    page.evaluate(LAY_BARE)
    dress(page, LAPTOP, "light")
    yield from page.evaluate(AUDIT)
    dress(page, PHONE["viewport"], "dark")
    yield from page.evaluate(AUDIT, CHANGED_BY_THE_LOOK)
    if pixels := page.evaluate(OVERFLOW):
        yield f"{pixels} px too wide for a phone"


@pytest.mark.parametrize("scene", AUDITED)
def test_nothing_serious_is_found(scene, table, client, open_page, axe):
    host, found = open_page(locale="es"), []
    for stop in scene(table, client):
        page = open_page(phone=True, locale="es", is_mobile=False) if stop.guest else host
        assert page.goto(stop.page).ok != (stop.page == "/nowhere")
        page.evaluate(axe)
        found += [f"{stop.page}: {fault}" for fault in faults(page)]
        for dialog in stop.dialogs:
            assert page.evaluate(OPEN_DIALOG, dialog), dialog
            found += [f"{dialog}: {fault}" for fault in faults(page)]
            page.keyboard.press("Escape")
        page.goto("about:blank")  # The next game would make a dashboard reload itself.
    assert not found, "\n".join(found)


def test_the_audit_finds_a_nameless_button_and_pale_text_in_either_theme(page, axe):
    page.goto("/nowhere")
    page.evaluate(axe)
    spoiled = '<button></button><p style="color: #222">Lost in the dark</p>'
    page.locator("main").evaluate("(main, html) => main.innerHTML = html", spoiled)
    assert [fault.partition(":")[0] for fault in faults(page)] == ["button-name", "color-contrast"]


def test_the_tour_leaves_out_no_page(app, table, client):
    routes = app.url_map.bind("localhost")
    visited = set()
    for scene in SCENES:
        for stop in scene(table, client):
            paths = {urlsplit(url).path for url in (stop.page, *stop.dialogs)} - {"/nowhere"}
            visited |= {routes.match(path)[0] for path in paths}
        while table.devices:
            table.devices.pop().stop()
    pages = {
        rule.endpoint
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.rule.startswith("/api/")
    }
    assert pages - NOT_PAGES - SEEN_UNDER_ANOTHER_NAME - visited == set()
