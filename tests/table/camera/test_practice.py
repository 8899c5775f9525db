"""Which rolls the practice table throws without being asked."""

from dataclasses import replace

import pytest

from dicekeeper.table.camera.practice import PracticeThrower
from dicekeeper.table.camera.scoring.session import CameraSession
from dicekeeper.table.camera.scoring.zone_state import ZoneState
from dicekeeper.table.camera.settings import CameraSettings
from dicekeeper.table.camera.zones import zones_for
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import opening
from dicekeeper.table.notifications import Cause, Change
from dicekeeper.vision.sources import Kind
from dicekeeper.vision.sources.practice import Practice
from tests.engine.dungeon_dice.scene import ANA, Scene


@pytest.fixture
def tosses(monkeypatch):
    made = []
    monkeypatch.setattr(Practice, "toss", lambda _, toss: made.append(len(toss.dice)))
    return made


def hands_at(table, scene):
    zones = zones_for(scene.game, CameraSettings(), Kind.PRACTICE, upright=False)
    session = CameraSession(table, [ZoneState(zone) for zone in zones])
    hands = PracticeThrower(Practice(), session)
    head = replace(opening(scene.game), state=scene.state)
    session.on_change(Change(Cause.MOVE, Snapshot("game", 1, scene.game, head, (0, 0))))
    hands.throw_what_is_due(paused=False)
    return hands


def test_a_roll_that_must_be_made_is_thrown_at_once(table, tosses):
    hands_at(table, Scene([]).meet("ogre", 3).fight())
    assert tosses == [3]


def test_a_roll_that_may_be_declined_waits_for_a_tap(table, tosses):
    fight = Scene(["knight", "sword", "armor"]).meet("ogre", 3).fight([5, 5, 5], [1, 1, 1, 4])
    hands = hands_at(table, fight.use(ANA, "inspire", heroes=[ANA]))
    assert tosses == []
    hands.throw(ANA, ())
    assert tosses == [3]
