"""A real table and game, with dice that are described instead of filmed."""

from dataclasses import replace
from itertools import count

import numpy as np

from engine.record import read_record
from engine.rolls import Rolled
from table.camera import questions
from table.camera.follower import Follower, Lookout
from table.camera.settings import CameraSettings
from table.camera.zones import zones_for
from vision.dice import Box, Die, Guess
from vision.frames import Frame
from vision.settling import Arrival, Lying, Rest
from vision.sources import Kind

PICTURE = np.full((720, 1280, 3), 90, np.uint8)
FACES = {"X": "sword", "O": "shield", "$": "bag"}


def faces(words):
    return [FACES.get(word, word) for word in words.split()]


class Kitchen:
    """Dice are words: X, O and $ are sword, shield and bag, and "X?" is unsure."""

    def __init__(self, table, game="dice-fights", players=("Ana", "Bo"), camera=None, **record):
        self.table, self.time, self._identities = table, 0.0, count(1)
        self.id = table.start(read_record({"game": game, "players": list(players), **record})).id
        settings = CameraSettings(**camera or {})
        zones = zones_for(table.current.game, settings, Kind.WEBCAM, upright=False)
        self.follower = Follower(table, table.current, Lookout(zones, None), cup=settings.cup)
        self.keeper = self.follower.keeper
        self.lying = [[] for _ in zones]

    def land(self, zone, words, arrival=Arrival.ROLLED, after=5.0, final=True, **looks):
        self.time += after
        for word in words.split():
            self.lying[zone].append(self._lying(word, arrival, **looks))
        self.rest(zone, final)

    def throw(self, zone, words, **how):
        """Picks up all that were thrown there before."""
        self.lying[zone] = [each for each in self.lying[zone] if not each.thrown]
        self.land(zone, words, **how)

    def reroll(self, zone, picked, words, **how):
        self.pick_up(zone, picked)
        self.land(zone, words, **how)

    def pick_up(self, zone, words):
        for face in faces(words):
            self.lying[zone].remove(next(d for d in self.lying[zone] if d.die.face == face))
        self.time += 0.1
        self.rest(zone, final=False)

    def turn_over(self, zone, place, word):
        self.time += 1
        die = self.lying[zone][place]
        turned = self._lying(word, Arrival.PLACED)
        reading = replace(turned.die, box=die.die.box)
        self.lying[zone][place] = replace(turned, die=reading, identity=die.identity)
        self.rest(zone)

    def read_again(self, zone, place, **reading):
        die = self.lying[zone][place]
        self.lying[zone][place] = replace(die, die=replace(die.die, **reading))
        self.rest(zone)

    def rest(self, zone, final=True):
        rest = Rest(zone, Frame(PICTURE, self.time), tuple(self.lying[zone]), final)
        self.follower.catch_up([rest])

    def wait(self, seconds):
        self.time += seconds
        self.keeper.judge(self.time)

    def tap(self, name):
        self.table.tap(self.id, name)
        self.follower.catch_up()

    def play(self, type, player, **fields):
        move = self.table.current.game.parse_move({"type": type, "player": player, **fields})
        self.table.play(self.id, move)
        self.follower.catch_up()

    def enter(self, player, words):
        self.table.roll(self.id, player, [Rolled(face) for face in faces(words)])
        self.follower.catch_up()

    def undo(self):
        self.table.undo(self.id)
        self.follower.catch_up()

    def tell(self, place, word):
        question = self.question
        face = word and faces(word)[0]
        questions.tell(self.keeper, question.number, question.proposal.slots[place].number, face)
        self.follower.catch_up()

    def accept(self, player):
        questions.accept(self.keeper, self.question.number, player)
        self.follower.catch_up()

    @property
    def questions(self):
        return list(questions.questions(self.keeper))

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

    def _lying(self, word, arrival, kind="d6", colour="white", size=50):
        identity, face = next(self._identities), faces(word.rstrip("?"))[0]
        box = Box(20 * identity, 100, 20 * identity + size, 100 + size)
        guesses = (Guess(face, 0.6), Guess("bag", 0.3))
        die = Die(box, kind, face, colour, 0.6, not word.endswith("?"), guesses)
        return Lying(die, identity, arrival, self.time, self.time)
