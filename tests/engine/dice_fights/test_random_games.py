"""What must hold in every game, whatever is rolled and chosen."""

import json
from random import Random

import pytest

from dicekeeper.engine.dice_fights.state import Phase
from dicekeeper.engine.record import Record, read_record, replay


def random_game(chance):
    switches = ("bank_cap", "one_purchase", "defend_each", "sudden_death")
    options = {name: chance.random() < 0.5 for name in switches}
    options["rerolls"] = chance.choice(["open", "strict", "in-turn"])
    names = [f"P{seat}" for seat in range(chance.randint(2, 8))]
    return Record(game="dice-fights", players=names, options=options).create_game()


def random_move(game, state, chance):
    asked = chance.choice(game.waiting(state))
    seat, kind = asked.player, chance.choice(asked.moves)
    move = {"type": kind, "player": seat}
    if kind in ("roll", "reroll"):
        expected = next(each for each in game.expected_rolls(state) if each.player == seat)
        return game.roll_move(state, expected, expected.thrown(chance))
    if kind == "declare":
        move["faces"] = [face for face in state.players[seat].roll.faces if chance.random() < 0.5]
    elif kind == "target":
        move["target"] = chance.choice([other for other in state.standing if other != seat])
    elif kind == "buy":
        move["item"] = chance.choice([o.item for o in game.offers(state, seat) if not o.obstacle])
    return game.parse_move(move)


@pytest.mark.parametrize("seed", range(25))
def test_a_random_game_keeps_its_books_reaches_an_end_and_replays(seed):
    chance = Random(seed)
    game = random_game(chance)
    state, moves = game.start(), []
    life, bank = [20] * len(game.players), [0] * len(game.players)
    while game.winners(state) is None:
        moves.append(random_move(game, state, chance))
        outcome = game.apply(state, moves[-1])
        state = outcome.state
        for event in outcome.events:
            assert "{" not in str(event.text)
            if event.kind == "damage":
                life[event.player] -= event.figures["amount"]
            elif event.kind == "income":
                bank[event.player] += event.figures["amount"] - event.figures["lost"]
            elif event.kind == "buy":
                bank[event.player] -= event.figures["price"]
            elif event.kind == "sudden-death":
                life = [1 if seat in state.standing else was for seat, was in enumerate(life)]
        assert [(each.life, each.bank) for each in state.players] == list(
            zip(life, bank, strict=True)
        )
        assert min(bank) >= 0
        assert max(bank) <= 30 or not game.options.bank_cap
        assert sum(each.dice - 5 for each in state.players) <= 20 * game.match.sets
        assert state.phase is Phase.OVER or all(life[seat] > 0 for seat in state.standing)
        assert len(moves) < 20_000

    assert game.waiting(state) == ()
    assert game.load_state(game.dump_state(state)) == state
    record = read_record(json.loads(json.dumps(Record.of(game, moves).as_json())))
    *_, (_, last) = replay(record.create_game(), record.moves)
    assert last.state == state
