"""The practice camera with dice that land as a test says. The reader still sees only pictures."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from dicekeeper.table.camera import Camera
from dicekeeper.vision.practice import Tabletop


class LoadedDice:
    def __init__(self):
        self.to_come = []
        """One string for each throw, such as "5 2". Fair dice follow the last."""
        self.landed = []
        """The faces of each throw so far, from left to right."""

    def until(self, page, sign):
        """Waits for `sign`, and meanwhile answers for any die that the reader doubts."""
        doubt = page.locator(".question li.open")
        while True:
            expect(sign.or_(doubt).first).to_be_visible()
            if not doubt.count():
                return
            slot = page.locator(f"#{doubt.first.get_attribute('id')}.open")
            place = slot.evaluate("slot => [...slot.parentNode.children].indexOf(slot)")
            slot.locator(f"[data-body='{json.dumps({'face': self.landed[-1][place]})}']").click()
            expect(slot).to_have_count(0)


@pytest.fixture
def loaded_dice(table, monkeypatch):
    dice, throw = LoadedDice(), Tabletop.throw

    def throw_as_told(tabletop, reach, pieces, zone):
        if dice.to_come:
            for piece, face in zip(pieces, dice.to_come.pop(0).split(), strict=True):
                piece.face = face
        at_rest = throw(tabletop, reach, pieces, zone)
        dice.landed.append([each.face for each in sorted(pieces, key=lambda each: each.place.x)])
        return at_rest

    monkeypatch.setattr(Tabletop, "throw", throw_as_told)
    monkeypatch.setattr("dicekeeper.vision.sources.practice.Random", lambda: Random(3))
    table.attach(Camera(table, "practice")).start()
    return dice
