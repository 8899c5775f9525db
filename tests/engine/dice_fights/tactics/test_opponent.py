from random import Random

import pytest

from dicekeeper.bench.games.opponent import share_won
from dicekeeper.engine.dice_fights.state import Face
from dicekeeper.engine.dice_fights.tactics.strategies import (
    GreedyPlayer,
    RandomPlayer,
    StrongPlayer,
)
from dicekeeper.engine.record import Record, replay
from dicekeeper.engine.refusals import IllegalMove, Malformed
from tests.support.fights import fight, given, kept, move, roll


def position(*moves, **setup):
    record = Record(**fight(*moves, **setup))
    game = record.create_game()
    *_, (_, outcome) = replay(game, record.moves)
    return game, outcome.state


def test_the_strong_player_wins_a_short_series_by_the_benchmarks_margins():
    assert share_won(StrongPlayer(), RandomPlayer(Random(0)), duels=20) >= 85
    assert share_won(StrongPlayer(), GreedyPlayer(Face.BAG), duels=30) >= 60


@pytest.mark.parametrize("rerolls", ["open", "strict", "in-turn"])
@pytest.mark.parametrize("players", [2, 5])
def test_computers_play_any_seat_legally_to_the_end(players, rerolls):
    computers = {seat: ("strong", "easy")[seat % 2] for seat in range(players)}
    game, state = position(
        *given(0, box=1), players=players, computers=computers, rerolls=rerolls, defend_each=True
    )
    chance = Random(players)
    while waiting := game.waiting(state):
        seat = chance.choice(waiting).player
        state = game.apply(state, game.computer_move(game.seen_by(state, seat), seat, chance)).state
    assert game.winners(state)


def test_it_keeps_a_sure_kill_and_throws_for_shields_when_it_would_die():
    game, state = position(*given(1, life=3), roll(0, "xxx$$"), roll(1, "$$$$$"), move("keep", 1))
    assert StrongPlayer().keeps(game.match, state, 0).faces.count("sword") == 3
    game, state = position(*given(0, life=1), roll(0, "o$$$$"), roll(1, "xxooo"), move("keep", 1))
    assert StrongPlayer().keeps(game.match, state, 0).faces == ("shield",)


def test_it_attacks_whom_it_can_finish():
    game, state = position(*given(2, life=2), *kept("xxx$$", "$$$$$", "o$$$$"), players=3)
    assert StrongPlayer().targets(game.match, state, 0) == 2


def test_no_camera_or_shared_tap_plays_for_the_computer():
    game, state = position(roll(0, "xxxxx"), roll(1, "ooooo"), computers={" 0 ": " Strong"})
    assert [each.player for each in game.expected_rolls(state)] == [1]
    assert [each.player for each in game.shared_taps(state)[0].moves] == [1]


@pytest.mark.parametrize(
    ("computers", "refusal", "words"),
    [({2: "easy"}, IllegalMove, "no player 2"), ({1: "genius"}, Malformed, "easy, strong")],
)
def test_a_computer_needs_a_seat_and_a_level(computers, refusal, words):
    with pytest.raises(refusal, match=words):
        position(computers=computers)
