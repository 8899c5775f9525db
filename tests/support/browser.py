"""Chromium, with pages that fail their test on any script error."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 30_000
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
FLAGS = (
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    places = (os.environ.get("DICEKEEPER_CHROMIUM"), *map(shutil.which, NAMES), *USUAL_PLACES)
    return next((place for place in places if place and Path(place).is_file()), None)


@pytest.fixture(scope="session")
def chromium():
    path = find_chromium()
    if path is None:
        pytest.skip("Chromium is missing: apt install chromium, or set DICEKEEPER_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def open_page(chromium, served):
    """Each page is a browser of its own. A phone has scanned the QR code, and has no seat yet."""
    contexts, faults = [], []

    def note_a_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_one(phone=False, **options):
        usual = PHONE if phone else {"viewport": {"width": 1280, "height": 800}}
        base_url = served.lan_url if phone else served.url
        context = chromium.new_context(
            **{"base_url": base_url, "reduced_motion": "reduce", **usual, **options}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", note_a_breach)
        if phone:
            page.goto(served.invitation)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
