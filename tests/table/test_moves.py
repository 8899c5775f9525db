"""Versions, taps, undo and secrets at a live table."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.table.game import steps
from dicekeeper.table.game.json_models import GameJson
from dicekeeper.table.notifications import Cause
from dicekeeper.table.refusals import NotFound, Stale, TooLarge
from dicekeeper.table.table import Table
from tests.support.fights import dice, each, given, kept, move, play, roll, start

THREE_TO_AIM = kept("xxxxx", "xxxoo", "xoooo")


def test_a_restart_resumes_the_game_with_its_version_and_its_undo(tmp_path):
    with Table(tmp_path) as table:
        game = start(table, *kept("xxx$$", "o$$$$"))
        before = play(table, move("buy", 1, item="die"))
    with Table(tmp_path) as table:
        assert GameJson.of(table.current) == GameJson.of(before)
        assert table.current.asked_since == before.asked_since
        assert table.undo(game).version == 6
        assert (each(table, "life"), each(table, "dice")) == ([20, 18], [5, 5])


def test_another_players_move_does_not_make_mine_stale(table):
    start(table)
    play(table, roll(1, "ooooo"), version=0)
    assert play(table, roll(0, "xxxxx"), version=0).version == 2


@pytest.mark.parametrize("version", [-1, 1, 3])
def test_a_version_before_the_question_or_in_the_future_is_stale(table, version):
    start(table, roll(0, "xxxxx"), roll(1, "ooooo"))
    with pytest.raises(Stale):
        play(table, move("keep", 0), version=version)
    assert table.current.version == 2


def test_racing_taps_buy_once_although_the_shop_stays_open(table):
    start(table, *given(0, bank=30), *kept("ooooo", "ooooo"))

    def tap(_):
        try:
            return bool(play(table, move("buy", 0, item="die"), version=5))
        except Stale:
            return False

    with ThreadPoolExecutor(8) as phones:
        assert sum(phones.map(tap, range(8))) == 1
    assert each(table, "bank") == [27, 0]


def test_a_double_tap_on_undo_takes_back_one_move(table):
    game = start(table, roll(0, "xxxxx"), roll(1, "ooooo"))
    table.undo(game, version=2)
    with pytest.raises(Stale):
        table.undo(game, version=2)
    assert (table.current.version, list(table.current.waiting)) == (3, [1])


def test_a_win_can_be_undone_but_the_start_cannot(table):
    game = start(table, *given(1, life=5), *kept("xxxxx", "$$$$$"))
    assert table.current.state.winners == (0,)
    assert table.undo(game).state.winners is None
    for _ in range(4):
        table.undo(game)
    with pytest.raises(IllegalMove, match="no move to undo"):
        table.undo(game)


def test_a_shared_tap_is_one_step_and_counts_once(table):
    game = start(table, roll(0, "xxxxx"), roll(1, "$$$$$"))
    table.tap(game, "fight", version=2)
    with pytest.raises(Stale):
        table.tap(game, "fight", version=2)
    assert each(table, "life") == [20, 15]
    assert list(table.undo(game).waiting) == [0, 1]


def test_moves_played_together_all_count_or_none_does(table):
    game = start(table)
    moves = [table.current.game.parse_move(raw) for raw in given(0, life=9, attack=7)]
    with pytest.raises(IllegalMove):
        table.play_together(game, moves)
    assert (each(table, "life"), table.current.version) == ([20, 20], 0)


def test_undo_destroys_nothing(table):
    game = start(table, roll(0, "xxxxx"))
    table.undo(game)
    play(table, roll(0, "ooooo"))
    assert table.games.position(game, table.current.game, 1).step.dice == tuple(dice("xxxxx"))
    assert table.record(game).moves == (roll(0, "ooooo"),)


def test_the_record_leaves_out_a_choice_until_its_reveal(table):
    game = start(table, *THREE_TO_AIM, players=3)
    play(table, move("target", 0, target=2))
    play(table, *given(1, bank=4))
    assert table.record(game).moves == (*THREE_TO_AIM, *given(1, bank=4))
    play(table, move("target", 1, target=2))
    play(table, move("target", 2, target=0))
    assert [raw["target"] for raw in table.record(game).moves if "target" in raw] == [2, 2, 0]


def test_undoing_a_reveal_asks_everyone_again_and_keeps_what_was_public(table):
    aims = [move("target", player, target=(player + 1) % 3) for player in range(3)]
    game = start(table, *THREE_TO_AIM, aims[0], *given(1, bank=4), *aims[1:], players=3)
    table.undo(game)
    assert list(table.current.waiting) == [0, 1, 2]
    assert (each(table, "target"), each(table, "bank")) == ([None] * 3, [0, 4, 0])


def test_an_earlier_game_can_be_played_on_without_disturbing_the_table(table):
    earlier, current = start(table), start(table)
    heard = []
    table.listen(heard.append)
    table.roll(earlier, 0, dice("xxxxx"))
    assert (table.current.id, heard) == (current, [])
    assert table.resume(earlier).version == 1
    assert [change.cause for change in heard] == [Cause.START]
    with pytest.raises(NotFound):
        table.snapshot("no-such-game")


def test_a_broken_listener_neither_refuses_the_move_nor_silences_the_others(table):
    game, heard = start(table), []
    table.listen(lambda change: 1 / 0)
    table.listen(heard.append)
    table.roll(game, 0, dice("xxxxx"))
    table.undo(game)
    assert [change.cause for change in heard] == [Cause.MOVE, Cause.UNDO]
    assert heard[1].undone[0].dice == tuple(dice("xxxxx"))


def test_a_roll_that_nobody_asked_for_says_who_is_awaited(table):
    game = start(table, roll(0, "xxxxx"))
    with pytest.raises(IllegalMove, match=r"No roll is awaited from Ana.*Bo \(Roll your dice\)"):
        table.roll(game, 0, dice("xxxxx"))


def test_a_game_stops_at_the_length_that_its_record_could_still_be_opened(table, monkeypatch):
    monkeypatch.setattr(steps, "MAX_MOVES", 1)
    start(table, roll(0, "xxxxx"))
    with pytest.raises(TooLarge):
        play(table, roll(1, "xxxxx"))
