"""The zones' state machines under any order of throws, taps, answers, undos and restarts."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from dicekeeper.engine.refusals import Refusal
from dicekeeper.table.camera.scoring.decisions import Decisions
from dicekeeper.table.camera.scoring.proposals import Role
from dicekeeper.table.camera.scoring.session import CameraSession
from dicekeeper.table.camera.scoring.zone_state import Outage, Paused, Taken
from dicekeeper.vision.settling import Activity, Doubt
from tests.table.camera.scripted_table import ScriptedTable

DOUBTS = [*[()] * 12, *((doubt,) for doubt in list(Doubt)[:10])]
GAMES = {
    "duel": {"rules": {"dice": 3, "life": 999}},
    "one tray": {"rules": {"dice": 3, "life": 999}, "camera": {"layout": "tray"}},
    "free roll": {"game": "free-roll"},
}


class RandomPlayers:
    """Each die has a colour of its own, by which it is known wherever it turns up."""

    def __init__(self, table, chance, shown):
        self.table, self.chance, self.shown = table, chance, shown
        self.handfuls = []

    def act(self):
        acts = [*[self.throw] * 5, *[self.answer] * 4, *[self.tap] * 2, self.wait, self.move_a_hand]
        acts += [self.pick_up, self.enter, self.table.undo, self.table.restart, self.interrupt]
        with suppress(Refusal):
            self.chance.choice(acts)()

    @property
    def zone(self):
        return self.chance.randrange(len(self.table.lying))

    def throw(self):
        chance, table, zone = self.chance, self.table, self.zone
        picked = chance.choice([0, 1, 9, 9, 9])
        del table.lying[zone][:picked]
        count = 1 if picked == 1 else chance.choice([1, 2, 3, 3, 3, 3, 4])
        words = [chance.choice("135") + chance.choice(["?", "!", *[""] * 16]) for _ in range(count)]
        names = [f"{len(self.handfuls)}.{number}" for number in range(count)]
        self.handfuls.append(set(names))
        after, then = chance.choice([0.2, 1, 5]), chance.choice([0, 0.7])
        table.land(
            zone, " ".join(words), *chance.choice(DOUBTS), after=after, then=then, colours=names
        )

    def answer(self):
        session, chance = self.table.session, self.chance
        if not session.questions:
            return
        question = chance.choice(session.questions)
        slot = chance.choice(question.proposal.slots)
        chance.choice(
            [
                lambda: session.tell(question.number, slot.number, chance.choice(slot.choices)),
                lambda: session.tell(question.number, slot.number, None),
                lambda: session.accept(question.number, chance.randrange(2)),
                lambda: session.accept(question.number, question.proposal.player, separately=True),
                lambda: session.dismiss(question.number),
            ]
        )()

    def tap(self):
        self.table.tap(self.chance.choice(["fight", "next-round"]))

    def enter(self):
        self.table.enter(self.chance.randrange(2), "1 3 5")

    def wait(self):
        self.table.wait(self.chance.choice([0.1, 1, 40]))

    def move_a_hand(self):
        self.table.activities[self.zone] = self.chance.choice([*Activity, *[Activity.STILL] * 3])

    def pick_up(self):
        del self.table.lying[zone := self.zone][:2]
        self.table.rest(zone)

    def interrupt(self):
        event = self.chance.choice([Outage(), Paused(True), Paused(False), Paused(False)])
        self.table.session.send(None, event)
        self.table.session.catch_up()

    def accounted_for(self):
        """Waiting in a zone, shown with a reason, or kept for the undo of a tap that passed it."""
        session = self.table.session
        self.shown |= {d.die.colour for z in session.zones for _, t in z.undoable for d in t.dice}
        waiting = (throw for z in session.zones for throw in (z.throw, *z.held.values()) if throw)
        return self.shown | {each.die.colour for throw in waiting for each in throw.dice}


@pytest.fixture
def rolls(monkeypatch):
    """Each roll that the camera makes, with the step that it became or that it put right."""
    made, send = [], CameraSession.send

    def note_and_send(session, zone, event):
        if isinstance(event, Taken) and event.step is not None and not event.held:
            made.append((event.step, event.proposal))
        send(session, zone, event)

    monkeypatch.setattr(CameraSession, "send", note_and_send)
    return made


@pytest.fixture
def shown(monkeypatch):
    """The dice of every decision that the page could show."""
    dice, note = set(), Decisions.note

    def keep_and_note(decisions, outcome, about, *step):
        dice.update(each.lying.die.colour for each in about.accounts)
        note(decisions, outcome, about, *step)

    monkeypatch.setattr(Decisions, "note", keep_and_note)
    return dice


def thrown_in(roll, *roles):
    return {each.lying.die.colour for each in roll.accounts if each.role in (Role.THROWN, *roles)}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES)
def test_no_die_is_lost_and_no_throw_is_scored_twice(table, rolls, shown, game, seed):
    players = RandomPlayers(ScriptedTable(table, **GAMES[game]), Random(seed), shown)
    for _ in range(120):
        players.act()
        assert set().union(*players.handfuls) <= players.accounted_for()
        standing = {step.number for step in table.log(table.current.id, limit=999)}
        scored = Counter(die for step, roll in rolls if step in standing for die in thrown_in(roll))
        assert set(scored.values()) <= {1}
    for _, roll in rolls:
        in_view = {each.lying.die.colour for each in roll.accounts}
        for handful in (each for each in players.handfuls if each & thrown_in(roll)):
            assert handful & in_view <= thrown_in(roll, Role.LEFT_OUT)
    assert rolls
