"""What must hold in every game, whatever is rolled and chosen.

DICEKEEPER_GAMES=1000 plays that many of each kind, instead of a few.
"""

import json
import os
from random import Random

import pytest

from dicekeeper.engine.record import Record, read_record, replay
from dicekeeper.engine.sinister_six import autoplay
from dicekeeper.engine.sinister_six.options import HouseRules

GAMES = int(os.environ.get("DICEKEEPER_GAMES", "40"))


def practice_game(**options):
    return Record(game="sinister-six", players=["Ana"], options=options).create_game()


def endings(player, games):
    game = practice_game()
    return [list(autoplay.play(game, player, seed))[-1][1].state.ending for seed in range(games)]


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_keeps_its_books_reaches_an_end_and_replays(seed):
    chance = Random(seed)
    game = practice_game(**{name: chance.random() < 0.3 for name in HouseRules.model_fields})
    player = autoplay.at_random if seed % 8 else autoplay.sensibly
    moves, strength, crossed = [], 8, 0
    for move, outcome in autoplay.play(game, player, seed):
        moves.append(move)
        state = outcome.state
        for event in outcome.events:
            assert "{" not in str(event.text)
            if event.kind == "damage":
                strength = max(0, strength - event.figures["amount"])
            elif event.kind == "gain" and event.figures["track"] == "strength":
                strength += event.figures["amount"]
            crossed += event.kind == "fight"
        assert state.strength.available == strength
        assert sum(len(set(foe.crossed)) for foe in state.villains) == crossed
        for track in (state.strength, state.combat, state.suit):
            assert 0 <= track.spent <= track.gained <= track.capacity
        assert sum(foe.level for foe in state.villains) <= 2 * state.round
        assert bool(game.waiting(state)) is (game.winners(state) is None)
        assert len(moves) < 5_000

    assert game.load_state(game.dump_state(state)) == state
    record = read_record(json.loads(json.dumps(Record.of(game, moves).as_json())))
    *_, (_, last) = replay(record.create_game(), record.moves)
    assert last.state == state


def test_sensible_play_wins_the_practice_sheet_about_half_the_time():
    assert 15 <= endings(autoplay.sensibly, 50).count("won") <= 30


def test_random_play_does_not_win_the_practice_sheet():
    assert "won" not in endings(autoplay.at_random, 100)
