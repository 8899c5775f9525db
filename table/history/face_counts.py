"""Counts the faces of real dice that were freshly thrown."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import gcd
from typing import NamedTuple

from dicekeeper.engine.rolls import ExpectedRoll, Rolled
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Source, Step
from dicekeeper.table.history.past_games import PastGames
from dicekeeper.table.refusals import NotFound
from dicekeeper.table.store.games import Games
from dicekeeper.vision.dice import faces_of

REAL = (Source.CAMERA, Source.PHOTO, Source.HAND)

_UNCOUNTED = """
    SELECT id FROM games LEFT JOIN throw_counts ON game = id
    WHERE throw_counts.version IS NOT games.version
"""
_REMEMBER = "REPLACE INTO throw_counts SELECT id, ?, ? FROM games WHERE id = ?"


class DieType(NamedTuple):
    """Dice that cannot be told apart."""

    kind: str
    large: bool
    sides: tuple[str, ...]
    """A face is listed as often as its share demands. Empty where the game does not know them."""


class ThrownFace(NamedTuple):
    name: str
    die_type: DieType
    face: str


def count_faces(past_games: PastGames) -> Counter[ThrownFace]:
    """Only the games that have changed since the last time are gone through again."""
    with past_games.database.transaction() as sql:
        uncounted = [game_id for (game_id,) in sql.execute(_UNCOUNTED)]
    fresh = []
    for game_id in uncounted:
        with suppress(NotFound):  # It was deleted meanwhile.
            snapshot = past_games.table.snapshot(game_id)
            counts = list(Counter(thrown_faces(past_games.table.games, snapshot)).items())
            fresh.append((snapshot.version, json.dumps(counts), game_id))
    with past_games.database.transaction() as sql:
        sql.executemany(_REMEMBER, fresh)
        stored = sql.execute("SELECT counts FROM throw_counts").fetchall()
    total: Counter[ThrownFace] = Counter()
    for (text,) in stored:
        for (name, (kind, large, sides), face), count in json.loads(text):
            total[ThrownFace(name, DieType(kind, large, tuple(sides)), face)] += count
    return total


def thrown_faces(games: Games, snapshot: Snapshot) -> Iterator[ThrownFace]:
    game = snapshot.game
    for step in games.steps_to(snapshot):
        if step.source not in REAL or not step.dice or step.parent is None:
            continue
        before = games.position(snapshot.id, game, step.parent).state
        for expected in game.expected_rolls(before):
            if {expected.player} == step.players:
                name = game.players[expected.player]
                yield from (ThrownFace(name, *each) for each in _fresh(expected, step))


def _fresh(expected: ExpectedRoll, step: Step) -> Iterator[tuple[DieType, str]]:
    if not expected.handfuls:
        # Where any dice will do, only a picture tells a 3 on a d6 from a 3 on a d20.
        yield from ((_as_seen(die), die.face) for die in step.dice if step.evidence)
        return
    if expected.again and not expected.kept:
        # Nobody said which dice were picked up, and counting only those that changed is biased.
        return
    stayed = Counter(expected.kept)
    thrown = expected.for_kinds(die.kind for die in step.dice).handfuls
    handfuls = (handful for handful in thrown for _ in range(handful.count))
    for handful, die in zip(handfuls, step.dice, strict=False):
        if stayed[die]:
            stayed[die] -= 1
        elif die.face not in handful.sides and not die.face.isdecimal():
            # A real Fate die has three faces, where the d6 that it replaces has six.
            yield DieType(handful.kind, handful.large, ()), die.face
        elif len(faces_of(handful.kind)) % len(handful.sides) == 0:
            # Otherwise `sides` lists what the game would accept, and not what is on the die.
            die_type = DieType(handful.kind, handful.large, _in_lowest_terms(handful.sides))
            yield die_type, expected.meaning(die.face)


def _as_seen(die: Rolled) -> DieType:
    sides = faces_of(die.kind)
    return DieType(die.kind, False, sides if die.face in sides else ())


def _in_lowest_terms(sides: tuple[str, ...]) -> tuple[str, ...]:
    counts = Counter(map(str, sides))
    common = gcd(*counts.values())
    return tuple(face for face, count in counts.items() for _ in range(count // common))
