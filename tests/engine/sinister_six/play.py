"""A game in progress on the plain sheet, whose numbers are easy to follow by hand.

Die effects: 1 and 5 Impact, 2 City +1, 3 Suit +1, 4 and 6 Resistance +1. Each box's resistance is
its level. Boxes 1 and 3 are Impact. Entering the city's boxes costs 1, 2, 2, 3 and 3.
"""

import json
from pathlib import Path

from dicekeeper.engine.record import Record

SHEET_FILE = Path(__file__).with_name("sheet-format-1.json")


def plain_sheet(**changes):
    return json.loads(SHEET_FILE.read_text(encoding="utf-8")) | changes


class Play:
    def __init__(self, sheet=None, **options):
        rules = sheet or plain_sheet()
        self.game = Record(
            game="sinister-six", players=["Ana"], options=options, rules=rules
        ).create_game()
        self.state = self.game.start()
        self.events = []

    def move(self, kind, **fields):
        move = self.game.parse_move({"type": kind, "player": 0, **fields})
        outcome = self.game.apply(self.state, move)
        self.state = outcome.state
        self.events += outcome.events
        return self

    def given(self, **totals):
        for total, value in totals.items():
            self.move("override", total=total, value=value)
        return self

    def pair(self, hero, villain):
        return self.move("roll", faces=[hero, villain]).if_asked("choose", face=hero)

    def prepare(self, *villains, combat=6, suit=6, city=6):
        """A whole Preparation that leaves dice on these two villains."""
        for hero, villain in zip((combat, suit, city), (*villains, villains[0]), strict=True):
            self.pair(hero, villain)
        self.if_asked("assign", combat=combat, suit=suit, city=city)
        return self.if_asked("discard", villain=villains[0])

    def if_asked(self, kind, **fields):
        return self.move(kind, **fields) if kind in self.asked else self

    def fight(self, villain, level):
        return self.move("fight", villain=villain, level=level)

    def explore(self, steps=1):
        for _ in range(steps):
            self.move("explore")
        return self

    def cost(self, kind, **fields):
        move = {"type": kind, "player": 0, **fields}
        action = next(each for each in self.view["actions"] if each["move"] == move)
        return action["die"], action["points"]

    def event(self, kind):
        return next(event for event in reversed(self.events) if event.kind == kind)

    def villain(self, number):
        return self.view["villains"][number - 1]

    @property
    def view(self):
        return self.game.view(self.state)

    @property
    def hero(self):
        return self.view["players"][0]

    @property
    def asked(self):
        return [move for each in self.view["waiting"] for move in each["moves"]]
