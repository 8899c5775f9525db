from dicekeeper.engine.dice_fights.game import DiceFights
from dicekeeper.table.computer_opponent import ComputerOpponent
from dicekeeper.table.game.steps import Source
from dicekeeper.table.table import Table
from tests.support.camera import until
from tests.support.fights import dice, each, given, kept, move, play, roll, start

BO = {"computers": {1: "strong"}}


def switch_on(table, pause_after_undo=0):
    table.attach(ComputerOpponent(table, pause=0, pause_after_undo=pause_after_undo)).start()


def only_ana_is_asked(table):
    return until(lambda: table.current.waiting.keys() <= {0})


def test_it_plays_its_own_seat_to_the_end_and_no_other(table):
    switch_on(table)
    game = start(table, *given(0, life=5), **BO)
    while only_ana_is_asked(table) and (asked := table.current.waiting.get(0)):
        play(table, roll(0, "$$$$$") if asked.moves == ("roll",) else move(asked.moves[-1], 0))
    assert table.current.state.winners == (1,)
    movers = {(*step.players, step.source) for step in table.log(game, limit=-1)[:-1]}
    assert movers == {(0, Source.HAND), (1, Source.COMPUTER)}


def test_it_is_shown_no_secret_target(table, monkeypatch):
    shown, computer_move = [], DiceFights.computer_move

    def watched(game, state, seat, chance):
        shown.append([fighter.target for fighter in state.players])
        return computer_move(game, state, seat, chance)

    monkeypatch.setattr(DiceFights, "computer_move", watched)
    start(table, *kept("xxxxx", "xxxxx", "xxxxx"), move("target", 0, target=1), players=3, **BO)
    switch_on(table)
    until(lambda: table.current.waiting.keys() == {2})
    assert shown == [[None, None, None]]


def test_it_takes_up_its_game_after_a_restart(tmp_path):
    with Table(tmp_path) as table:
        start(table, **BO)
    with Table(tmp_path) as table:
        switch_on(table)
        only_ana_is_asked(table)
        assert len(each(table, "roll")[1].faces) == 5


def test_after_an_undo_it_waits_for_a_person_to_go_further_back(table):
    game = start(table, roll(0, "xxxxx"), roll(1, "$$$$$"), move("keep", 0), **BO)
    switch_on(table, pause_after_undo=600)
    until(lambda: table.current.state.round == 2 and table.current.waiting.keys() == {0})
    while table.current.step.source is Source.COMPUTER:
        table.undo(game)
    assert table.undo(game).waiting.keys() == {0, 1}
    play(table, move("keep", 0))
    assert until(lambda: table.current.state.round == 2)


def test_a_correction_that_opens_the_shop_still_lets_the_computers_next_roll_stand(table):
    game = start(table, *kept("ooooo", "ooooo"), roll(1, "xxxxx"), **BO)
    table.correct(game, 1, dice("$$$oo"))
    assert (each(table, "bank"), table.current.state.round) == ([3, 0], 2)
