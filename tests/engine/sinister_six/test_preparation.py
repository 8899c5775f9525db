"""Three pairs, placing, the discard, and what the dice left on the villains do."""

import pytest

from dicekeeper.engine.record import Record
from dicekeeper.engine.refusals import IllegalMove
from tests.engine.sinister_six.play import Play


def test_the_hero_starts_with_8_strength_and_3_combat_on_the_practice_sheet():
    game = Record(game="sinister-six", players=["Ana"]).create_game()
    view = game.view(game.start())
    assert (view["players"][0]["strength"], view["players"][0]["combat"]) == (8, 3)
    assert view["waiting"] == [{"player": 0, "moves": ["roll"]}]
    assert game.rules.practice


def test_it_is_a_game_for_one():
    with pytest.raises(IllegalMove, match="for 1 player"):
        Record(game="sinister-six", players=["Ana", "Bo"]).create_game()


def test_one_die_of_a_pair_goes_to_the_hero_and_the_other_to_its_villain():
    play = Play().move("roll", faces=["5", "2"])
    assert (play.view["pair"], play.asked) == ([5, 2], ["choose"])
    play.move("choose", face=2)
    assert (play.view["hero_dice"], play.villain(5)["dice"], play.asked) == ([2], 1, ["roll"])
    assert play.villain(5)["level"] == 0


def test_three_pairs_are_thrown_before_the_dice_are_placed():
    play = Play().pair(5, 2).pair(4, 2)
    assert play.asked == ["roll"]
    assert play.pair(3, 6).asked == ["assign"]
    play.move("assign", combat=4, suit=3, city=5)
    assert (play.view["dice"], play.asked) == ({"combat": 4, "suit": 3, "city": 5}, ["discard"])


def test_steps_that_leave_no_choice_are_not_asked():
    play = Play()
    for _ in range(3):
        play.move("roll", faces=[4, 4])
    assert play.view["phase"] == "actions"
    assert (play.villain(4)["level"], play.view["dice"]["city"]) == (2, 4)


@pytest.mark.parametrize(
    ("pairs", "kind", "fields", "reason"),
    [
        ([], "roll", {"faces": [1, 2, 3]}, "needs 2 dice, not 3"),
        ([], "roll", {"faces": [1, 7]}, "“7” is not a face"),
        ([], "explore", {}, "cannot play “explore” now"),
        ([(5, 2), (4, 2), (3, 6)], "assign", {"combat": 5, "suit": 5, "city": 3}, "once: 5, 4, 3"),
        ([(5, 2), (5, 2), (5, 6)], "discard", {"villain": 3}, "on the villains: 2, 2, 6"),
    ],
)
def test_a_wrong_step_is_refused_with_the_way_out(pairs, kind, fields, reason):
    play = Play()
    for pair in pairs:
        play.pair(*pair)
    with pytest.raises(IllegalMove, match=reason):
        play.move(kind, **fields)


def test_only_a_die_just_thrown_can_be_chosen():
    with pytest.raises(IllegalMove, match="just thrown: 5, 2"):
        Play().move("roll", faces=[5, 2]).move("choose", face=6)


def test_the_discarded_die_raises_nobody_and_the_other_two_raise_one_level_each():
    play = Play().pair(6, 2).pair(6, 3).pair(6, 4).move("discard", villain=3)
    assert [each["level"] for each in play.view["villains"]] == [0, 1, 0, 1, 0, 0]
    assert play.villain(2)["boxes"] == ["active", "dormant", "dormant", "dormant"]


def test_boxes_switch_on_in_order_past_crossed_ones():
    play = Play().given(level_2=1, cross_2_1=1).prepare(2, 2)
    assert play.villain(2)["boxes"] == ["crossed", "active", "active", "dormant"]


@pytest.mark.parametrize(("overflow_hurts", "strength"), [(False, 8), (True, 7)])
def test_a_villain_stops_at_level_4_and_its_die_still_counts(overflow_hurts, strength):
    play = Play(overflow_hurts=overflow_hurts).given(level_3=3, cross_3_2=1).prepare(3, 3)
    assert (play.villain(3)["level"], play.hero["strength"]) == (4, strength)
    assert play.cost("improve", ability="agility") == (3, 2)
    assert play.event("top-level").ruling == "SM-7"


def test_a_die_on_an_impact_villain_strikes_after_the_discard_and_not_again_in_the_siege():
    play = Play().prepare(1, 5)
    assert (play.hero["strength"], play.event("damage").ruling) == (6, "SM-5")
    assert play.fight(1, 1).fight(5, 1).move("done").hero["strength"] == 6


def test_a_discarded_die_does_not_strike():
    assert Play().pair(6, 1).pair(6, 2).pair(6, 3).move("discard", villain=1).hero["strength"] == 8


def test_impact_from_dice_can_wait_for_the_siege():
    play = Play(impact_in_siege=True).prepare(1, 5).fight(1, 1).fight(5, 1)
    assert (play.hero["strength"], play.view["siege"]) == (8, 2)
    assert play.move("done").hero["strength"] == 6


@pytest.mark.parametrize(("effect_per_die", "strength"), [(False, 7), (True, 6)])
def test_two_dice_on_a_villain_give_two_levels_and_one_effect(effect_per_die, strength):
    play = Play(effect_per_die=effect_per_die).prepare(1, 1)
    assert (play.villain(1)["level"], play.hero["strength"]) == (2, strength)


def test_the_camera_is_asked_for_two_dice_and_only_when_a_throw_can_lose_nothing():
    play = Play()
    (expected,) = play.game.expected_rolls(play.state)
    assert (expected.count, expected.early) == (2, False)
    play.prepare(2, 2, combat=1, suit=1, city=1)
    assert play.game.expected_rolls(play.state) == ()
    (expected,) = play.game.expected_rolls(play.fight(2, 1).state)
    assert (expected.early, expected.closes.type) == (True, "done")
