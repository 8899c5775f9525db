"""A real table and game, with dice that are described instead of filmed."""

import itertools
from dataclasses import replace

import numpy as np

from dicekeeper.engine.record import read_record
from dicekeeper.engine.rolls import Rolled
from dicekeeper.table.camera.scoring.session import CameraSession
from dicekeeper.table.camera.settings import CameraSettings
from dicekeeper.table.camera.stored import PlayStore
from dicekeeper.table.camera.zones import zones_for
from dicekeeper.vision.dice import Box, Die, Guess
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.settling import Activity, DieAtRest, Doubt, Origin, Rest
from dicekeeper.vision.settling.accounts import LATE_WITHIN
from dicekeeper.vision.sources import Kind

PICTURE = np.full((72, 1280, 3), 90, np.uint8)
FACES = {"X": "sword", "O": "shield", "$": "bag"}


def faces(words):
    return [FACES.get(word, word) for word in words.split()]


class ScriptedTable:
    """Dice are words: X, O and $ are sword, shield and bag. "X?" is unsure, and "X!" is cocked."""

    def __init__(self, table, game="dice-fights", players=("Ana", "Bo"), camera=None, **record):
        self.table, self.time, self._places = table, 0.0, 0
        self.id = table.start(read_record({"game": game, "players": list(players), **record})).id
        self._settings = CameraSettings(**camera or {})
        self._zones = zones_for(table.current.game, self._settings, Kind.WEBCAM, upright=False)
        self.lying = [[] for _ in self._zones]
        self.activities = [Activity.STILL] * len(self._zones)
        self._thrown, self._last_throw = set(), {}
        self._open()

    def restart(self):
        """The dice stay where they are, and are seen anew on another clock."""
        self._store.save(self.session.zones, self.session.snapshot)
        self.session.close()
        self._open()
        self.time, self._last_throw = 1000 - self.time, {}
        for zone, dice in enumerate(self.lying):
            self.lying[zone] = [DieAtRest.new(each.die, Origin.LAY) for each in dice]
            self._thrown |= {each.identity for each in self.lying[zone]}
            self.rest(zone)

    def crash(self):
        """A new start, with nothing saved first."""
        self.session.close()
        self._open()

    def lay(self, zone, words, **looks):
        """Dice that were there all along."""
        self.lying[zone] += [self._lying(word, Origin.LAY, **looks) for word in words.split()]
        self.rest(zone)

    def land(self, zone, words, *doubts, after=5.0, then=0.7, colours=None, **looks):
        """`then` is how long nothing else happens."""
        self.wait(after)
        both = zip(words.split(), colours or itertools.repeat("white"), strict=False)
        new = [self._lying(word, Origin.NEW, colour=colour, **looks) for word, colour in both]
        thrown_at, thrown = self._last_throw.get(zone, (-9, set()))
        untouched = thrown <= {each.identity for each in self.lying[zone]}
        late = [Doubt.LATE] * (untouched and self.time - thrown_at < LATE_WITHIN)
        self._last_throw[zone] = self.time, {each.identity for each in new}
        self._thrown |= self._last_throw[zone][1]
        self.lying[zone] += new
        self.rest(zone, *doubts, *late)
        self.wait(then)

    def throw(self, zone, words, *doubts, **how):
        """Picks up all that were thrown there before."""
        self.lying[zone] = [d for d in self.lying[zone] if d.identity not in self._thrown]
        self.land(zone, words, *doubts, **how)

    def reroll(self, zone, picked, words, *doubts, **how):
        self.pick_up(zone, picked)
        self.land(zone, words, *doubts, **how)

    def pick_up(self, zone, words):
        for face in faces(words):
            self.lying[zone].remove(next(d for d in self.lying[zone] if d.die.face == face))
        self.rest(zone)

    def read_again(self, zone, place, **reading):
        die = self.lying[zone][place]
        self.lying[zone][place] = replace(die, die=replace(die.die, **reading))
        self.rest(zone)

    def rest(self, zone, *doubts):
        rest = Rest(zone, Frame(PICTURE, self.time), tuple(self.lying[zone]), frozenset(doubts))
        self.lying[zone] = [replace(each, origin=Origin.LAY) for each in self.lying[zone]]
        self.session.see([rest], self.time, self.activities)
        self.session.catch_up()

    def wait(self, seconds):
        self.time += seconds
        self.session.see([], self.time, self.activities)
        self.session.catch_up()

    def tap(self, name):
        self.table.tap(self.id, name)
        self.session.catch_up()

    def play(self, type, player, **fields):
        move = self.table.current.game.parse_move({"type": type, "player": player, **fields})
        self.table.play(self.id, move)
        self.session.catch_up()

    def enter(self, player, words):
        self.table.roll(self.id, player, [Rolled(face) for face in faces(words)])
        self.session.catch_up()

    def undo(self):
        self.table.undo(self.id)
        self.session.catch_up()

    def tell(self, place, word):
        question = self.question
        face = word and faces(word)[0]
        self.session.tell(question.number, question.proposal.slots[place].number, face)

    def accept(self, player, **how):
        self.session.accept(self.question.number, player, **how)

    @property
    def questions(self):
        return list(self.session.questions)

    @property
    def question(self):
        (only,) = self.questions
        return only

    @property
    def moves(self):
        """Such as "Ana roll X X O $ $"."""
        words = {face: word for word, face in FACES.items()}
        names = self.table.current.game.players
        return [
            " ".join(
                [names[move.player], move.type]
                + [words.get(die.face, die.face) for die in step.dice]
            )
            for step in reversed(self.table.log(self.id))
            for move in step.moves
        ]

    def _open(self):
        self._store = PlayStore(self.table)
        self.session = CameraSession(self.table, self._store.zones(self._zones, self.table.current))
        self.session.cup = self._settings.cup

    def _lying(self, word, origin, kind="d6", colour="white", size=50, also_in=(), print=None):
        self._places += 1
        face, left = faces(word.rstrip("?!"))[0], 20 * (self._places % 60)
        die = Die(
            Box(left, 10, left + size, 10 + size),
            kind,
            face,
            colour,
            0.6,
            sure=word[-1] not in "?!",
            guesses=(Guess(face, 0.6), Guess("bag", 0.3)),
            cocked=word.endswith("!"),
            appearance=None if print is None else np.eye(4)[print],
        )
        return replace(DieAtRest.new(die, origin), also_in=frozenset(also_in))
