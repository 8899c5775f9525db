"""Combat, the suit and the city, with every effect on their prices."""

import pytest

from dicekeeper.engine.refusals import IllegalMove
from tests.engine.sinister_six.play import Play, plain_sheet


def test_a_whole_round_worked_by_hand():
    play = Play().pair(5, 2).pair(4, 2).pair(3, 6).move("assign", city=5, suit=4, combat=3)
    play.move("discard", villain=6)
    assert (play.villain(2)["level"], play.cost("explore")) == (2, (3, 0))
    play.fight(2, 2)
    assert (play.view["dice"]["combat"], play.hero["combat"], play.cost("explore")) == (
        1,
        1,
        (2, 0),
    )
    assert (play.explore().view["dice"]["city"], play.hero["combat"]) == (3, 3)
    assert (play.explore().view["dice"]["city"], play.hero["suit"]) == (0, 2)
    play.move("improve", ability="agility")
    assert (play.view["dice"]["suit"], play.hero["suit"], play.hero["agility"]) == (2, 0, 1)
    before_the_siege = play.state
    assert play.move("done").hero["strength"] == 7
    play.state = before_the_siege
    assert play.fight(2, 1).move("done").hero["strength"] == 8


def test_a_fight_costs_the_resistance_from_both_the_die_and_the_track():
    play = Play().prepare(3, 3, combat=5).fight(3, 2)
    assert play.view["dice"]["combat"] == 3
    assert play.hero["tracks"]["combat"] == {"capacity": 30, "gained": 3, "spent": 2}
    assert play.villain(3)["boxes"][:2] == ["active", "crossed"]
    assert play.villain(3)["level"] == 2


def test_a_fight_needs_enough_on_the_die_and_enough_points():
    with pytest.raises(IllegalMove, match="takes 2 from the Combat die, which has 1"):
        Play().prepare(3, 3, combat=1).fight(3, 2)
    with pytest.raises(IllegalMove, match="takes 2 from the Combat track, which has 1"):
        Play().given(combat=1).prepare(3, 3).fight(3, 2)


@pytest.mark.parametrize("box", [(3, 1), (3, 3), (7, 1), (0, 1), (3, -1)])
def test_only_an_active_box_can_be_fought(box):
    with pytest.raises(IllegalMove, match="Only an active box"):
        Play().prepare(3, 3).fight(3, 1).fight(*box)


def test_boxes_can_be_made_to_fall_lowest_first():
    play = Play(lowest_first=True).prepare(3, 3)
    with pytest.raises(IllegalMove, match="box 1 first"):
        play.fight(3, 2)
    assert play.fight(3, 1).fight(3, 2).hero["combat"] == 0


def test_a_die_can_be_made_to_stop_at_one():
    assert Play().prepare(3, 3, combat=2).fight(3, 2).view["dice"]["combat"] == 0
    with pytest.raises(IllegalMove, match="which has 1 to give"):
        Play(dice_stop_at_one=True).prepare(3, 3, combat=2).fight(3, 2)


@pytest.mark.parametrize(("for_all", "others_cost"), [(False, 1), (True, 2)])
def test_a_die_raises_the_resistance_of_its_own_villain(for_all, others_cost):
    play = Play(resistance_for_all=for_all).prepare(4, 3)
    assert play.cost("fight", villain=4, level=1) == (2, 2)
    assert play.cost("fight", villain=3, level=1) == (others_cost, others_cost)


def test_die_effects_end_with_the_round_and_box_effects_last():
    play = Play().prepare(2, 2)
    assert play.cost("explore") == (1 + 2, 0)
    assert play.move("done").prepare(3, 4).cost("explore") == (1 + 1, 0)


@pytest.mark.parametrize(("in_points", "cost"), [(False, (4, 2)), (True, (2, 4))])
def test_suit_effects_from_a_die_and_a_box_add_up(in_points, cost):
    play = Play(surcharge_in_points=in_points).prepare(3, 3)
    assert play.cost("improve", ability="cobweb") == cost


def test_each_level_of_resistance_gives_3_strength_and_there_are_two():
    play = Play().given(suit=9).prepare(2, 4)
    assert play.move("improve", ability="toughness").hero["strength"] == 11
    assert play.move("improve", ability="toughness").hero["strength"] == 14
    assert (play.view["dice"]["suit"], play.hero["suit"]) == (0, 4)
    with pytest.raises(IllegalMove, match="Resistance has no higher level"):
        play.move("improve", ability="toughness")


def test_an_upgrade_needs_suit_points():
    with pytest.raises(IllegalMove, match="takes 2 from the Suit track, which has 0"):
        Play().prepare(2, 4).move("improve", ability="agility")


def test_agility_makes_moves_cheaper_at_once_and_down_to_nothing():
    play = Play().given(suit=5).prepare(4, 6)
    assert play.move("improve", ability="agility").cost("explore") == (0, 0)
    assert play.move("improve", ability="agility").cost("explore") == (0, 0)
    assert play.explore(3).cost("explore") == (1, 0)


def test_cobweb_lowers_resistance_but_never_below_1():
    play = Play().given(level_2=2, suit=5).prepare(2, 2)
    play.move("improve", ability="cobweb").move("improve", ability="cobweb")
    assert [play.cost("fight", villain=2, level=n)[0] for n in (1, 2, 3, 4)] == [1, 1, 1, 2]


def test_each_city_box_costs_its_step_and_pays_its_reward():
    play = Play().prepare(4, 6).explore(3)
    assert (play.hero["city"], play.hero["combat"], play.hero["suit"]) == (4, 7, 2)
    with pytest.raises(IllegalMove, match="takes 3 from the City die, which has 1"):
        play.explore()


def test_the_city_ends_at_box_6():
    with pytest.raises(IllegalMove, match="last box"):
        Play().given(agility=2).prepare(4, 6).explore(6)


@pytest.mark.parametrize(("lasts", "box", "combat", "suit"), [(False, 2, 7, 0), (True, 3, 5, 2)])
def test_the_city_starts_again_each_round_and_pays_again(lasts, box, combat, suit):
    play = Play(city_lasts=lasts).prepare(4, 6).explore().move("done").prepare(3, 5).explore()
    assert (play.hero["city"], play.hero["combat"], play.hero["suit"]) == (box, combat, suit)


@pytest.mark.parametrize(
    ("area", "kind", "fields", "before", "after"),
    [
        ("combat", "fight", {"villain": 4, "level": 1}, (2, 2), (1, 1)),
        ("suit", "improve", {"ability": "cobweb"}, (2, 2), (1, 2)),
        ("city", "explore", {}, (2, 0), (1, 0)),
    ],
)
def test_a_city_box_can_give_a_discount_for_the_round(area, kind, fields, before, after):
    city = [{"cost": 2, "discount": area, "strength": 1}, *[{"cost": 2}] * 4]
    play = Play(plain_sheet(city=city)).prepare(4, 6)
    assert play.cost(kind, **fields) == before
    assert (play.explore().cost(kind, **fields), play.hero["strength"]) == (after, 9)
    play.move("done").prepare(4, 4).given(cross_4_2=1)
    assert play.cost(kind, **fields) == before


def test_crossed_boxes_are_not_reused_and_what_does_not_fit_is_lost():
    play = Play(plain_sheet(combat={"start": 3, "boxes": 4})).prepare(3, 3).fight(3, 2).explore()
    assert play.hero["tracks"]["combat"] == {"capacity": 4, "gained": 4, "spent": 2}
    assert str(play.event("gain").text) == "Combat +1 of 2: the track is full."


def test_points_carry_over_to_the_next_round_and_dice_do_not():
    play = Play().prepare(4, 6).explore(2).move("done")
    assert (play.hero["combat"], play.hero["suit"], play.view["dice"]) == (5, 2, None)
    assert [each["dice"] for each in play.view["villains"]] == [0] * 6
    assert (play.view["round"], play.asked) == (2, ["roll"])


def test_the_log_shows_how_a_price_came_about():
    play = Play().given(cobweb=1, level_4=1).prepare(4, 3).fight(4, 2)
    assert str(play.event("fight").text) == (
        "Box 2 of Cuatro is crossed out. Cost: Combat die 6 → 4, Combat −2 "
        "(2 printed, +1 from villains, −1 discount)."
    )
