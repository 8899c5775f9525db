from dataclasses import replace

import pytest

from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.table.camera import words
from dicekeeper.table.camera.scoring.proposals import Role
from dicekeeper.table.camera.scoring.trackers import disagreements
from dicekeeper.table.game.steps import Source
from dicekeeper.table.refusals import Stale
from dicekeeper.vision.settling import Activity, Doubt, Origin
from tests.table.camera.scripted_table import ScriptedTable

ANA, BO = 0, 1


@pytest.fixture
def duel(table):
    return ScriptedTable(table)


@pytest.fixture
def rolled(duel):
    duel.throw(ANA, "X X O $ $")
    duel.throw(BO, "O O $ $ $")
    return duel


@pytest.fixture
def shopping(duel):
    duel.throw(ANA, "X O $ $ $")
    duel.throw(BO, "X O $ $ $")
    duel.tap("fight")
    return duel


def test_each_zone_gives_its_own_players_roll_in_any_order(duel):
    duel.throw(BO, "O O O X $")
    duel.throw(ANA, "1 2 3 4 6")
    assert duel.moves == ["Bo roll O O O X $", "Ana roll X X O O $"]
    step = duel.table.current.step
    assert step.source is Source.CAMERA
    assert duel.table.pictures.read(step.picture).startswith(b"\xff\xd8")


def test_a_round_takes_one_tap(rolled):
    rolled.reroll(ANA, "O $", "X X")
    rolled.tap("fight")
    assert rolled.moves[2:] == ["Ana reroll X X $ X X", "Bo keep"]
    assert [each.life for each in rolled.table.current.state.players] == [20, 18]


def test_a_roll_is_taken_while_a_hand_still_moves(duel):
    duel.activities[ANA] = Activity.HAND
    duel.throw(ANA, "X X X X X", then=0)
    assert duel.moves == ["Ana roll X X X X X"]


def test_a_throw_in_two_handfuls_is_one_roll(duel):
    duel.land(ANA, "X X X")
    duel.land(ANA, "O O", after=1)
    assert duel.moves == ["Ana roll X X X O O"]


def test_dice_that_land_long_apart_need_a_tap(duel):
    duel.land(ANA, "X X X X")
    duel.land(ANA, "O", after=8)
    assert (duel.moves, duel.question.doubt) == ([], Doubt.PIECEMEAL)


def test_dice_that_arrive_one_by_one_need_a_tap_even_if_no_hand_was_seen(duel):
    for word in "XXOO$":
        duel.land(ANA, word, after=0.8)
    assert (duel.moves, duel.question.doubt) == ([], Doubt.PIECEMEAL)


def test_the_stock_and_the_trackers_are_no_part_of_a_roll_or_a_reroll(duel):
    duel.lay(ANA, "$ $ $ O")
    duel.land(ANA, "20", kind="d20", after=9, then=0)
    duel.land(ANA, "X X X O O", after=0.1)
    duel.throw(BO, "O O O O O")
    duel.reroll(ANA, "X", "$")
    assert duel.moves == ["Ana roll X X X O O", "Bo roll O O O O O", "Ana reroll X X O O $"]


def test_dice_that_lay_there_count_only_when_someone_says_so(duel):
    duel.lay(ANA, "X X X O O")
    assert (duel.moves, duel.questions) == ([], [])
    duel.session.read_as_they_lie(ANA)
    assert duel.moves == ["Ana roll X X X O O"]


def test_dice_that_were_set_down_are_offered_and_not_taken(duel):
    duel.throw(ANA, "X X X O O", Doubt.UNSEEN)
    assert (duel.moves, duel.question.doubt) == ([], Doubt.UNSEEN)


def test_dice_from_under_a_cup_are_taken_once_the_set_up_says_so(table):
    duel = ScriptedTable(table, camera={"cup": True})
    duel.throw(ANA, "X X X O O", Doubt.UNSEEN)
    assert duel.moves == ["Ana roll X X X O O"]


def test_an_unsure_die_stops_for_one_tap_and_offers_the_likeliest_faces(duel):
    duel.throw(ANA, "X X O? $ $")
    duel.pick_up(ANA, "X X O $ $")
    assert duel.moves == []
    assert duel.question.proposal.slots[2].choices == ("shield", "bag", "sword")
    duel.tell(2, "$")
    assert duel.moves == ["Ana roll X X $ $ $"]


def test_a_doubt_that_passes_by_itself_is_never_shown(duel):
    duel.throw(ANA, "X X O? $ $", then=0)
    assert duel.questions == []
    duel.read_again(ANA, 2, sure=True)
    assert duel.moves == ["Ana roll X X O $ $"]


def test_a_face_that_the_game_does_not_have_is_a_question(table):
    duel = ScriptedTable(table, options={"pip_dice": False})
    duel.throw(ANA, "X X X X 3")
    assert [slot.sure for slot in duel.question.proposal.slots] == [True] * 4 + [False]
    with pytest.raises(IllegalMove, match="not a face"):
        duel.tell(4, "3")


def test_a_missing_die_is_tapped_in(duel):
    duel.throw(ANA, "X X O $")
    assert "1 die is missing" in str(words.asking(duel.question))
    duel.tell(4, "O")
    assert duel.moves == ["Ana roll X X O $ O"]


def test_one_die_too_many_is_tapped_out_and_not_dropped_by_picking_up(duel):
    duel.throw(ANA, "X X O $ $ $")
    duel.pick_up(ANA, "X")
    assert duel.moves == []
    duel.tell(5, None)
    assert duel.moves == ["Ana roll X X O $ $"]


def test_an_answer_to_a_question_that_has_passed_changes_nothing(duel):
    duel.throw(ANA, "X X O? $ $")
    old = duel.question
    duel.throw(ANA, "X X X? X X")
    with pytest.raises(Stale):
        duel.session.accept(old.number, ANA)


def test_a_die_that_rolls_into_the_next_zone_is_still_the_throwers(duel):
    duel.land(ANA, "X X X X", then=0)
    duel.land(BO, "$", after=0.2)
    assert (duel.moves, duel.questions) == (["Ana roll X X X X $"], [])
    duel.land(BO, "O O O O O")
    duel.reroll(ANA, "X", "O")
    assert duel.moves[1:] == ["Bo roll O O O O O", "Ana reroll X X X $ O"]


def test_the_game_box_is_read_by_its_size_or_tapped_in(duel):
    for player in (ANA, BO):
        duel.play("override", player, total="box", value=1)
    duel.land(ANA, "O", size=140, then=0)
    duel.land(ANA, "X X X X X", after=0.2)
    duel.throw(BO, "$ $ $ $ $")
    assert "big cube" in str(words.asking(duel.question))
    duel.tell(5, "X")
    assert [each.roll.box for each in duel.table.current.state.players] == ["shield", "sword"]


def test_a_reroll_that_lands_the_same_is_pointed_out(rolled):
    rolled.reroll(ANA, "X", "X")
    assert rolled.question.doubt is Doubt.SAME
    rolled.accept(ANA)
    assert rolled.moves[2:] == ["Ana reroll X O $ $ X"]


def test_that_question_holds_nothing_up(rolled):
    rolled.throw(ANA, "X X O $ $")
    rolled.tap("fight")
    assert (rolled.moves[2:], rolled.questions) == (["Ana keep", "Bo keep"], [])


@pytest.mark.parametrize("landed", [("X?",), ("O", Doubt.UNSEEN)])
def test_one_about_dice_that_may_have_changed_does(rolled, landed):
    rolled.reroll(ANA, "X", *landed)
    assert rolled.session.pressing_questions == [rolled.question]


def test_a_die_that_was_turned_by_hand_is_no_reroll_without_a_tap(rolled):
    rolled.reroll(ANA, "O", "X", Doubt.TURNED)
    assert (len(rolled.moves), rolled.question.doubt) == (2, Doubt.TURNED)


def test_a_second_reroll_is_pointed_out_and_never_scored(rolled):
    rolled.reroll(ANA, "O", "$")
    rolled.reroll(ANA, "$ $", "X X")
    assert [each.players for each in rolled.session.unasked] == [(ANA,)]
    rolled.tap("fight")
    assert rolled.moves[2:] == ["Ana reroll X X $ $ $", "Bo keep"]
    assert (rolled.questions, list(rolled.session.unasked)) == ([], [])


def test_a_kept_die_is_not_asked_about_twice(duel):
    duel.throw(ANA, "X? O O O O")
    duel.tell(0, "$")
    duel.throw(BO, "O O O O O")
    duel.reroll(ANA, "O O", "X X")
    assert duel.moves[2:] == ["Ana reroll $ O O X X"]


def test_a_kept_die_is_asked_about_after_its_roll_was_corrected(rolled):
    first = rolled.table.log(rolled.id)[1]
    rolled.table.correct(rolled.id, first.number, [*first.dice[:2], *[first.dice[3]] * 3])
    rolled.reroll(ANA, "$", "X")
    unsure = [slot.rolled.face for slot in rolled.question.proposal.slots if not slot.sure]
    assert unsure == ["shield"]


def test_a_kept_die_that_was_lost_from_sight_in_sorting_still_counts_in_the_reroll(rolled):
    rolled.pick_up(ANA, "O")
    rolled.lay(ANA, "O")
    rolled.reroll(ANA, "$ $", "X X")
    assert rolled.moves[2:] == ["Ana reroll X X O X X"]


def test_a_reroll_follows_a_roll_that_was_entered_by_hand(duel):
    duel.throw(ANA, "X X O? $ $")
    duel.enter(ANA, "X X O $ $")
    assert duel.questions == []
    duel.throw(BO, "O O O O O")
    duel.reroll(ANA, "O", "X")
    assert duel.moves[2:] == ["Ana reroll X X $ $ X"]


@pytest.mark.parametrize(("seconds", "offered"), [(5, [Doubt.EARLY]), (60, [])])
def test_a_throw_made_just_before_the_game_asks_is_offered(duel, seconds, offered):
    duel.throw(ANA, "X X O $ $")
    duel.reroll(ANA, "O", "X")
    duel.wait(seconds)
    duel.throw(BO, "O O O O O")
    assert len(duel.moves) == 2
    assert [each.doubt for each in duel.questions] == offered


def test_a_throw_closes_only_the_throwers_shop_and_waits_for_the_others(shopping):
    shopping.throw(ANA, "X X X X X")
    assert shopping.moves[4:] == ["Ana done"]
    assert shopping.table.current.waiting[BO].moves == ("buy", "done")
    shopping.throw(BO, "O O O O O")
    assert shopping.moves[5:] == ["Bo done", "Ana roll X X X X X", "Bo roll O O O O O"]


def test_fetching_a_bought_die_is_no_throw(shopping):
    shopping.land(ANA, "X", Doubt.SET_DOWN)
    assert (shopping.moves[4:], shopping.questions) == ([], [])


def test_a_throw_with_a_die_not_yet_paid_for_is_offered_once_it_is(shopping):
    shopping.throw(ANA, "X X X X X X")
    assert (shopping.moves[4:], shopping.question.proposal.surplus) == ([], 1)
    shopping.play("buy", ANA, item="die")
    shopping.accept(ANA)
    shopping.play("done", BO)
    assert shopping.moves[-1] == "Ana roll X X X X X X"


def test_undone_dice_are_not_taken_again_until_someone_taps(duel):
    duel.throw(ANA, "X X O $ $")
    duel.undo()
    duel.rest(ANA)
    assert (duel.moves, duel.question.doubt) == ([], Doubt.UNDONE)
    duel.accept(ANA)
    assert duel.moves == ["Ana roll X X O $ $"]


def test_or_until_they_are_thrown_again(duel):
    duel.throw(ANA, "X X O $ $")
    duel.undo()
    duel.throw(ANA, "O O O O O")
    assert (duel.moves, duel.questions) == (["Ana roll O O O O O"], [])


def test_undoing_the_closing_of_a_shop_lets_go_of_the_throw(shopping):
    shopping.throw(ANA, "X X X X X")
    shopping.undo()
    shopping.play("done", BO)
    shopping.play("done", ANA)
    assert shopping.moves[4:] == ["Bo done", "Ana done"]


def test_one_tray_follows_the_turn(table):
    duel = ScriptedTable(table, options={"rerolls": "in-turn"})
    duel.throw(0, "X X O $ $")
    duel.reroll(0, "O", "X")
    duel.throw(0, "O O O O O")
    assert duel.moves == ["Ana roll X X O $ $", "Ana reroll X X $ $ X", "Bo roll O O O O O"]


def test_one_tray_asks_whose_reroll_it_cannot_tell(table):
    duel = ScriptedTable(table, camera={"layout": "tray"})
    duel.throw(0, "X X X X X")
    duel.throw(0, "O O O O O")
    duel.throw(0, "$ $ $ $ $")
    assert duel.question.doubt is Doubt.WHOSE
    duel.accept(BO)
    assert duel.moves[2:] == ["Bo reroll $ $ $ $ $"]


def test_the_games_refusal_is_shown_with_the_dice(table):
    duel = ScriptedTable(table, options={"rerolls": "strict"})
    duel.throw(ANA, "X X O $ $")
    duel.throw(BO, "O O O O O")
    duel.play("declare", ANA, faces=["shield"])
    duel.play("keep", BO)
    duel.reroll(ANA, "$", "X")
    assert "Ana declared to keep" in str(words.asking(duel.question))


def test_with_any_dice_allowed_only_those_just_thrown_count_once_all_have_landed(table):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.activities[0] = Activity.HAND
    free.land(0, "3 4", then=0)
    assert free.moves == []
    free.land(0, "17", kind="d20", after=0.4)
    free.land(0, "6")
    assert free.moves == ["Ana roll 3 4 17", "Ana roll 6"]


def test_earlier_throws_that_still_lie_there_are_not_counted_again(table):
    solo = ScriptedTable(table, "free-roll", ["Ana"])
    solo.land(0, "3 4")
    solo.play("ask", 0, notation="2d6")
    solo.land(0, "5 6", after=0.3)
    solo.reroll(0, "3 5", "1 2")
    assert solo.moves == ["Ana roll 3 4", "Ana ask", "Ana roll 5 6", "Ana roll 1 2"]


def test_a_tracker_that_disagrees_gets_a_note_and_changes_nothing(duel):
    duel.lay(ANA, "17", kind="d20")
    duel.lay(ANA, "30", kind="d30")
    duel.lay(BO, "20", kind="d20")
    duel.lay(BO, "3", kind="d4", colour="blue")
    duel.lay(BO, "2?", kind="d4", colour="red")
    notes = disagreements(duel.table.current, duel.session.zones)
    assert [(n.tracker.player, n.tracker.total, n.shows) for n in notes] == [
        (ANA, "life", 17),
        (BO, "defense", 3),
    ]
    assert duel.moves == []


def test_a_misread_die_that_was_put_right_by_hand_is_not_misread_again_in_the_reroll(duel):
    duel.throw(ANA, "X X O O $")
    duel.undo()
    duel.enter(ANA, "X X X O $")
    duel.throw(BO, "O O O O O")
    duel.reroll(ANA, "O", "$")
    assert len(duel.moves) == 2
    assert [slot.rolled.face for slot in duel.question.proposal.slots if not slot.sure] == [
        "shield"
    ]


def test_a_kept_die_that_shows_what_was_never_rolled_is_asked_about(duel):
    duel.lay(ANA, "X X O $ $")
    duel.enter(ANA, "X X X $ $")
    duel.throw(BO, "O O O O O")
    duel.reroll(ANA, "$ $", "X O")
    assert [slot.sure for slot in duel.question.proposal.slots] == [True, True, False, True, True]
    duel.tell(2, "X")
    assert duel.moves[2:] == ["Ana reroll X X X X O"]


def test_a_reroll_in_question_outlasts_a_correction_of_the_first_roll(rolled):
    rolled.reroll(ANA, "O", "X?")
    first = rolled.table.log(rolled.id)[1]
    rolled.table.correct(rolled.id, first.number, [*first.dice[:2], *[first.dice[3]] * 3])
    rolled.session.catch_up()
    rolled.tell(4, "X")
    assert rolled.moves[2:] == ["Ana reroll X X $ $ X"]


def test_an_answer_is_forgotten_when_its_die_turns_over(duel):
    duel.throw(ANA, "X? O? $ $ $")
    duel.tell(0, "X")
    duel.reroll(ANA, "X", "$", Doubt.TURNED)
    duel.tell(0, "O")
    assert duel.moves == ["Ana roll O $ $ $ $"]


def test_one_tray_never_gives_a_throw_that_lost_a_die_to_the_next_player(table):
    duel = ScriptedTable(table, camera={"layout": "tray"})
    duel.play("override", ANA, total="dice", value=6)
    duel.throw(0, "X X X X X")
    assert (duel.moves[1:], duel.question.doubt) == ([], Doubt.WHOSE)
    duel.accept(ANA)
    duel.tell(5, "O")
    assert duel.moves[1:] == ["Ana roll X X X X X O"]


@pytest.mark.parametrize(("seconds", "doubts"), [(0.4, [Doubt.STRAYED]), (3, [])])
def test_with_any_dice_allowed_one_that_rolls_next_door_is_no_roll_of_the_neighbours(
    table, seconds, doubts
):
    free = ScriptedTable(table, "free-roll")
    free.land(ANA, "3 4", then=0)
    free.land(BO, "6", after=seconds)
    assert [each.doubt for each in free.questions] == doubts
    assert free.moves == ["Ana roll 3 4", *["Bo roll 6"] * (not doubts)]


def test_a_question_that_fight_passed_over_comes_back_when_the_tap_is_undone(rolled):
    rolled.reroll(ANA, "O $", "X")
    assert rolled.session.pressing_questions == [rolled.question]
    rolled.tap("fight")
    assert rolled.questions == []
    rolled.undo()
    assert "1 die is missing" in str(words.asking(rolled.question))
    rolled.tell(4, "X")
    assert rolled.moves[2:] == ["Ana reroll X X $ X X"]


def test_a_reroll_that_a_tap_overtook_is_not_the_next_rounds_roll(rolled):
    rolled.activities[ANA] = Activity.ROLLING
    rolled.wait(0.1)
    rolled.tap("fight")
    rolled.activities[ANA] = Activity.STILL
    rolled.throw(ANA, "X X X X X", after=0.1)
    assert (rolled.moves[2:], rolled.question.doubt) == (["Ana keep", "Bo keep"], Doubt.EARLY)
    rolled.undo()
    rolled.accept(ANA)
    assert rolled.moves[2:] == ["Ana reroll X X X X X"]


def test_a_question_and_its_answers_so_far_outlast_a_restart(duel):
    duel.throw(ANA, "X? X O? $")
    duel.tell(0, "$")
    number = duel.question.number
    duel.restart()
    assert duel.question.number == number
    duel.tell(2, "O")
    duel.land(ANA, "X", after=0.5)
    duel.accept(ANA)
    assert duel.moves == ["Ana roll $ X O $ X"]


def test_a_held_roll_outlasts_a_restart(shopping):
    shopping.throw(ANA, "X X X X O")
    shopping.restart()
    shopping.play("done", BO)
    assert shopping.moves[4:] == ["Ana done", "Bo done", "Ana roll X X X X O"]


def test_a_restart_keeps_the_stock_out_of_a_reroll(duel):
    duel.lay(ANA, "$ $")
    duel.throw(ANA, "X X O O O")
    duel.throw(BO, "O O O O O")
    duel.restart()
    duel.reroll(ANA, "O", "X")
    assert duel.moves[2:] == ["Ana reroll X X O O X"]


def test_a_question_that_was_answered_just_before_a_crash_is_not_asked_again(duel):
    duel.throw(ANA, "X X O? $ $")
    duel.restart()
    duel.tell(2, "O")
    duel.crash()
    duel.wait(1)
    assert (len(duel.moves), duel.questions, duel.session.unasked) == (1, [], ())


def test_five_rolled_dice_and_one_that_appeared_are_one_too_many(duel):
    duel.land(BO, "X X O $ $", then=0)
    duel.land(BO, "X", Doubt.UNSEEN, after=0.1)
    assert duel.question.proposal.surplus == 1


@pytest.mark.parametrize(("left_out", "roll"), [(5, "X X O $ $"), (0, "X O $ $ O")])
def test_a_sixth_die_that_lands_late_reopens_the_roll(duel, left_out, roll):
    duel.land(ANA, "X X O $ $", then=0)
    duel.land(ANA, "O", after=0.2)
    duel.tell(left_out, None)
    assert (duel.moves, duel.questions) == ([f"Ana roll {roll}"], [])


@pytest.mark.parametrize(
    ("separately", "moves"), [(False, ["Ana roll 1 2 3"]), (True, ["Ana roll 1 2", "Ana roll 3"])]
)
def test_with_any_dice_allowed_a_late_die_is_asked_about(table, separately, moves):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.land(0, "1 2", then=0)
    free.land(0, "3", after=0.2)
    assert free.question.doubt is Doubt.LATE
    free.accept(0, separately=separately)
    assert (free.moves, free.questions) == (moves, [])


def test_a_late_die_is_added_after_others_have_moved(table):
    free = ScriptedTable(table, "free-roll")
    free.land(ANA, "1 2", then=0)
    free.land(ANA, "3", after=0.2)
    free.land(BO, "6")
    free.accept(ANA)
    assert free.moves == ["Ana roll 1 2 3", "Bo roll 6"]


@pytest.mark.parametrize(("word", "roll"), [("6", "1 2 6"), (None, "1 2")])
def test_with_any_dice_allowed_one_that_was_lost_from_sight_is_asked_for(table, word, roll):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.land(0, "1 2", Doubt.MISSING)
    assert "out of the picture" in str(words.asking(free.question))
    free.tell(2, word)
    assert free.moves == [f"Ana roll {roll}"]


def test_with_any_dice_allowed_one_that_may_only_have_been_hit_can_be_left_out(table):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.lay(0, "4")
    free.lying[0] = [replace(free.lying[0][0], origin=Origin.NUDGED)]
    free.land(0, "1 2", Doubt.KNOCKED)
    assert (len(free.question.proposal.slots), free.question.doubt) == (3, Doubt.KNOCKED)
    free.tell(0, None)
    free.accept(0)
    assert free.moves == ["Ana roll 1 2"]


def test_a_throw_where_zones_overlap_is_asked_about(table):
    zones = [[[0, 0, 0.7, 1], [0.3, 0, 1, 1]]]
    duel = ScriptedTable(table, camera={"zones": zones})
    duel.throw(0, "X X X X X", also_in=[1, 2])
    assert (duel.moves, duel.question.doubt) == ([], Doubt.WHOSE)
    duel.accept(BO)
    assert duel.moves == ["Bo roll X X X X X"]


def test_a_cocked_die_is_thrown_again_to_complete_the_roll(duel):
    duel.throw(ANA, "X X O! $ $")
    assert "cocked" in str(words.asking(duel.question))
    duel.reroll(ANA, "O", "X", after=20)
    assert duel.moves == ["Ana roll X X $ $ X"]


def test_or_the_player_says_what_it_shows(duel):
    duel.throw(ANA, "X X O! $ $")
    duel.tell(2, "$")
    assert duel.moves == ["Ana roll X X $ $ $"]


def test_throwing_a_die_again_that_was_only_unsure_needs_a_tap(duel):
    duel.throw(ANA, "X X O? $ $")
    duel.reroll(ANA, "O", "X", after=2)
    assert (duel.moves, duel.question.doubt) == ([], Doubt.PIECEMEAL)


def test_dice_that_look_alike_take_one_answer_unless_one_is_set_apart(duel):
    duel.land(ANA, "X? X? X?", print=0, then=0)
    duel.land(ANA, "X? O", print=1, after=0.1)
    assert [len(group) for group in duel.question.groups] == [3, 1, 1]
    duel.session.set_apart(duel.question.number, duel.question.proposal.slots[1].number)
    duel.tell(0, "$")
    assert [slot.sure for slot in duel.question.proposal.slots] == [True, False, True, False, True]
    duel.tell(1, "O")
    duel.tell(3, "X")
    assert duel.moves == ["Ana roll $ O $ X O"]


def test_a_decision_accounts_for_every_die_in_the_zone(duel):
    duel.lay(ANA, "$")
    duel.lay(ANA, "20", kind="d20")
    duel.throw(ANA, "X X O $ $")
    decision = duel.session.decisions.of_step(duel.id, duel.table.current.step.number)
    assert [mark.role for mark in decision.marks] == [Role.LAY, Role.TRACKER, *[Role.THROWN] * 5]


def test_dice_gathered_in_the_shop_raise_no_question_and_say_why(shopping):
    shopping.throw(ANA, "X X O $ $", Doubt.GATHERED)
    assert (shopping.moves[4:], shopping.questions) == ([], [])
    assert {mark.role for mark in shopping.session.decisions.latest[0].marks} == {Role.NOT_THROWN}


def test_a_wrong_answer_is_asked_for_again_after_an_undo(duel):
    duel.throw(ANA, "X X O? $ $")
    duel.tell(2, "X")
    duel.undo()
    duel.tell(2, "O")
    assert duel.moves == ["Ana roll X X O $ $"]


def test_with_any_dice_allowed_a_throw_that_is_at_once_thrown_again_is_scored_first(table):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.activities[0] = Activity.ROLLING
    free.throw(0, "1 2", then=0)
    free.throw(0, "3 4", after=1, then=3)
    assert free.moves == ["Ana roll 1 2", "Ana roll 3 4"]


def test_a_tens_die_and_a_d10_are_one_percentile_roll(table):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.play("ask", 0, notation="d100")
    free.activities[0] = Activity.HAND
    free.land(0, "70", kind="d00", then=0)
    free.land(0, "4", kind="d10", after=0.1)
    assert free.moves[1:] == ["Ana roll 70 4"]


def test_with_any_dice_allowed_an_unsure_die_may_be_a_tens_die_or_blank(table):
    free = ScriptedTable(table, "free-roll", ["Ana"])
    free.land(0, "20?", kind="d00", then=0)
    free.land(0, "1? blank", after=0)
    free.tell(0, "00")
    free.tell(1, "blank")
    assert free.moves == ["Ana roll 00 blank blank"]


def test_a_die_that_was_left_out_by_mistake_comes_back_with_an_undo(duel):
    duel.throw(ANA, "X X O $ $ $")
    duel.tell(0, None)
    duel.undo()
    duel.tell(5, None)
    assert duel.moves == ["Ana roll X X O $ $"]


@pytest.mark.parametrize("saved", [b"", b'{"format": 2}', b'{"zones": [1]}'])
def test_a_damaged_record_of_the_zones_costs_only_the_open_question(duel, saved):
    duel.throw(BO, "O O O O O")
    duel.throw(ANA, "X X O? $ $")
    (duel.table.folder / "camera-play.json").write_bytes(saved)
    duel.crash()
    assert duel.questions == []
    duel.throw(ANA, "X X X X X")
    assert duel.moves == ["Bo roll O O O O O", "Ana roll X X X X X"]


def test_a_die_that_strayed_next_door_is_not_taken_to_be_in_a_hand_at_the_tap(duel):
    duel.land(ANA, "X X X X", then=0)
    duel.land(BO, "$", after=0.2)
    duel.land(BO, "O O O O O")
    duel.tap("fight")
    duel.throw(ANA, "O O O O O", after=1)
    assert duel.questions == []
    assert duel.moves[-1] == "Ana roll O O O O O"
