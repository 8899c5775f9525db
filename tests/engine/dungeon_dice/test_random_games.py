"""What must hold in every game. `dicekeeper bench dungeon_dice` plays a thousand."""

import json
from collections import Counter
from random import Random

import pytest

from dicekeeper.bench.dungeon_dice import census, random_game, random_table
from engine.dungeon_dice import gear, heroes
from engine.dungeon_dice.options import Dice
from engine.record import Record, read_record, replay

GAMES = [(Dice.PRACTICE, seed) for seed in range(14)] + [(Dice.BOX, seed) for seed in range(6)]


@pytest.mark.parametrize(("dice", "seed"), GAMES)
def test_a_random_game_keeps_every_die_reaches_a_winner_and_replays(dice, seed):
    chance = Random(seed)
    game = random_table(chance, dice)
    packed = Counter({name: kind.count for name, kind in game.rules.dice.items()})
    moves = []
    for move, outcome in random_game(game, chance):
        moves.append(move)
        play = game.play(outcome.state)
        assert dice is Dice.BOX or census(play.state) == packed
        assert not any("{" in str(event.text) for event in outcome.events)
        for seat, hero in enumerate(play.state.players):
            assert not gear.overload(play, hero.equipped)
            assert 0 <= hero.wounds <= heroes.green_dice(play, seat)
        if len(moves) % 20 == 0:
            assert game.load_state(game.dump_state(play.state)) == play.state
            assert json.loads(json.dumps(view := game.view(play.state))) == view

    (winner,) = play.state.winners
    assert heroes.fame(play, winner) >= 4
    record = read_record(json.loads(json.dumps(Record.of(game, moves).as_json())))
    *_, (_, last) = replay(record.referee(), record.moves)
    assert last.state == play.state
