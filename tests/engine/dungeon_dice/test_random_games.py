"""What must hold in every game. `dicekeeper bench dungeon_dice` plays a thousand."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from dicekeeper.bench.games.dungeon_dice import census, random_game, random_move, random_table
from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.items import gear
from dicekeeper.engine.dungeon_dice.options import Dice
from dicekeeper.engine.dungeon_dice.terms import Ability, Side, Sort
from dicekeeper.engine.record import Record, read_record, replay
from dicekeeper.engine.refusals import Refusal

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
    *_, (_, last) = replay(record.create_game(), record.moves)
    assert last.state == play.state


def stray_move(game, state, chance):
    """Of any type and by anyone, with plausible fields, whether or not it is legal."""
    kind = chance.choice(game.move_types)
    seat = chance.randrange(len(game.players))
    dice = [*state.players[seat].dice * 9, *game.rules.dice, "nobody"]
    values = {
        "die": dice,
        "sort": [*Sort],
        "ability": [*Ability, *(state.fight.dice[0].symbols * 20 if state.fight else ())],
        "side": [*Side],
        "winner": [*Side],
        "total": ["level", "wounds"],
        "by_hand": [True],
        "faces": [[1], [6, 6], ["chest"]],
        **dict.fromkeys(("hero", "target", "number", "amount", "value"), range(-1, 7)),
        **{name: [[], [chance.choice(dice)]] for name in ("dice", "give", "take")},
    }
    fields = {
        name: chance.choice(values[name])
        for name, field in kind.model_fields.items()
        if name in values and (field.is_required() or chance.random() < 0.4)
    }
    return game.parse_move({"type": kind.model_fields["type"].default, "player": seat, **fields})


@pytest.mark.parametrize(("dice", "seed"), [(dice, seed) for dice in Dice for seed in range(3)])
def test_stray_moves_are_refused_or_leave_a_game_that_goes_on(dice, seed):
    chance = Random(seed)
    game = random_table(chance, dice)
    state, whole, taken = game.start(), census(game.start()), 0
    while state.winners is None:
        state = game.apply(state, random_move(game, state, chance)).state
        for _ in range(3):
            with suppress(Refusal):
                state = game.apply(state, stray_move(game, state, chance)).state
                taken += 1
        assert dice is Dice.BOX or census(state) == whole
    assert taken > 10
