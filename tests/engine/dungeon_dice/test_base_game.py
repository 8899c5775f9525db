"""The base game, most of which rests on our rulings."""

from dataclasses import replace
from random import Random

import pytest

from dicekeeper.engine.dungeon_dice.state import without
from dicekeeper.engine.record import Record
from dicekeeper.engine.refusals import IllegalMove
from tests.engine.dungeon_dice.scene import ANA, BO, CY, Scene, monster

TRAP = {"trap": {"sort": "trap"}}


def emptied(scene, *bags):
    dice = [die for die in scene.state.bags if scene.game.rules.dice[die].bag in bags]
    scene.state = replace(scene.state, bags=without(scene.state.bags, dice))
    return scene


@pytest.mark.parametrize("count", [1, 6])
def test_it_is_for_two_to_five(count):
    with pytest.raises(IllegalMove, match="2 to 5 players"):
        Record(game="dungeon-dice", players=[f"P{n}" for n in range(count)]).create_game()


def test_one_tap_deals_two_equipment_and_two_one_use_dice_each():
    scene = Scene([], [], [])
    game, state = scene.game, scene.game.start()
    (deal,) = game.shared_taps(state)
    for move in deal.moves:
        state = game.apply(state, game.with_chance(state, move, Random(len(state.bags)))).state
    for hero in state.players:
        sorts = sorted(game.rules.dice[die].sort for die in hero.dice)
        assert sorts == ["equipment", "equipment", "one-use", "one-use"]


def test_the_highest_roll_starts_and_only_the_tied_roll_again():
    scene = Scene([], [], [], pack={"starting_equipment": 0, "starting_one_use": 0})
    scene.state = scene.game.start()
    assert scene.roll(5, 2, 5).dice_wanted == (ANA, 1)
    assert scene.roll(1).dice_wanted == (CY, 1)
    assert scene.roll("potion").asked[:2] == (CY, "search")
    assert scene.do(CY, "rest").asked[0] == ANA


def test_a_recorded_draw_must_name_its_die():
    Scene().refuses("Say which die", ANA, "search").refuses("no die called", ANA, "search", die="x")
    Scene().refuses("cannot bring Sword", ANA, "search", die="sword")


def test_fleeing_ends_the_turn_at_no_cost():
    scene = Scene().meet("ogre", 5).do(ANA, "flee")
    assert (scene.asked[0], scene.hero(ANA)["wounds"], scene.state.bags.count("ogre")) == (BO, 0, 2)


def test_after_committing_nobody_flees_recruits_or_changes_equipment():
    scene = Scene(["club"]).meet("ogre", 1).fight()
    scene.refuses("only: roll", ANA, "flee").refuses("only: roll", ANA, "ask", hero=BO)
    scene.refuses("before a fight", ANA, "equip", dice=[])


@pytest.mark.parametrize(
    ("die", "held", "bag", "kept"),
    [
        ("goblin", [], "one-use", []),
        ("ogre", ["key"], "equipment", ["key"]),
        ("hoarder", [], "equipment", []),
        ("hoarder", ["key", "key"], "artifact", ["key"]),
    ],
)
def test_a_reward_face_pays_without_a_fight_or_a_level(die, held, bag, kept):
    scene = Scene(held).meet(die, 6)
    assert scene.bag_wanted == (ANA, bag)
    assert (scene.hero(ANA)["carried"], scene.hero(ANA)["level"]) == (kept, 1)


def test_a_key_from_the_same_haul_opens_the_chest_unless_the_table_says_no():
    scene = Scene(["club"]).meet("hoarder", 1).fight(6, [4, 4]).draw("key")
    assert scene.bag_wanted == (ANA, "artifact")
    scene = Scene(["club"], fresh_keys=False).meet("hoarder", 1).fight(6, [4, 4])
    assert scene.bag_wanted == (ANA, "equipment")


def test_an_empty_bag_drops_a_tier_and_at_last_gives_nothing():
    scene = emptied(Scene(["key"]), "artifact", "equipment").meet("hoarder", 6)
    assert scene.bag_wanted == (ANA, "one-use")
    assert emptied(Scene(), "one-use").meet("goblin", 6).asked[:2] == (BO, "search")


def test_a_level_six_monster_rolls_one_black_die_twice():
    dice = {"cthulhu": {"sort": "monster", "sides": ["6"] * 5 + ["chest"]}}
    scene = Scene(dice=dice).meet("cthulhu", 1).fight([1, 1, 1, 1, 1], 4, 2)
    assert scene.totals == (2, 9)


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        (["club", "club", "spear"], "3 hands"),
        (["great axe", "club"], "3 hands"),
        (["armor", "dragon mail"], "only one armor"),
        (["bomb"], "Bomb cannot be equipped"),
        (["whip"], "does not have Whip"),
    ],
)
def test_two_hands_and_one_armor(dice, why):
    owned = ["club", "club", "spear", "great axe", "armor", "dragon mail", "siren shell", "bomb"]
    scene = Scene(owned).refuses(why, ANA, "equip", dice=dice)
    assert scene.hero(ANA)["equipped"] == ["club", "club", "armor", "siren shell"]


def test_green_dice_follow_the_level():
    green = [Scene().set(ANA, level=level).hero(ANA)["green_dice"] for level in range(1, 7)]
    assert green == [1, 1, 2, 2, 3, 3]


def test_a_defeat_wounds_the_whole_party_and_each_wound_benches_a_green_die():
    scene = Scene(["club"]).set(BO, level=3).meet("ogre", 1).helped_by(BO).fight(5, [1, 1], [1, 1])
    assert [scene.hero(seat)["wounds"] for seat in (ANA, BO)] == [1, 1]
    scene.meet("ogre", 1).helped_by(ANA).fight(5, 1, 1)
    assert [scene.hero(seat)["wounds"] for seat in (ANA, BO)] == [1, 2]
    assert scene.last("damage").figures == {"amount": 1}


def test_a_hero_with_no_dice_at_all_simply_loses():
    assert Scene().set(ANA, wounds=1).meet("ogre", 1).fight(1).totals == (0, 1)


@pytest.mark.parametrize(("options", "left"), [({}, 0), ({"rest_heals_one": True}, 2)])
def test_a_rest_heals_and_ends_the_turn(options, left):
    scene = Scene(**options).set(ANA, level=5, wounds=3).do(ANA, "rest")
    assert (scene.hero(ANA)["wounds"], scene.asked[0]) == (left, BO)


def test_a_healing_potion_heals_one_wound_even_out_of_turn():
    scene = Scene([], ["healing potion"]).refuses("cannot use Heal", BO, "use", ability="heal")
    scene.set(BO, level=3, wounds=2).use(BO, "heal")
    assert (scene.hero(BO)["wounds"], scene.hero(BO)["carried"]) == (1, [])


def test_a_beaten_slime_heals():
    scene = Scene(["club"]).set(ANA, wounds=1).meet("slime", 1).fight(1, 4)
    assert scene.hero(ANA)["wounds"] == 0


@pytest.mark.parametrize(("colour", "fame"), [("red", 1), ("black", 2), ("gold", 3), ("", 0)])
def test_a_trophy_is_kept_and_any_other_monster_goes_back(colour, fame):
    scene = Scene(dice={"wyrm": monster(colour)}).meet("wyrm", 1).fight(1, 2).draw("club")
    assert (scene.hero(ANA)["fame"], scene.state.bags.count("wyrm")) == (fame, 1 if fame else 2)


def test_a_trap_pauses_for_the_table():
    scene = Scene(dice=TRAP).do(ANA, "search", die="trap")
    assert scene.asked == (ANA, "done")
    assert scene.set(ANA, wounds=1).do(ANA, "done").asked[0] == BO
    assert "trap" in scene.state.bags


def test_a_class_die_may_be_followed_by_another_search():
    assert Scene(draw_after_class=True).do(ANA, "search", die="rogue").asked[:2] == (ANA, "search")


class TestHelp:
    def test_a_refusal_leaves_the_choice_open(self):
        scene = Scene().meet("ogre", 1).do(ANA, "ask", hero=BO).do(BO, "decline")
        assert (scene.shown["party"], scene.asked[:4]) == ([ANA], (ANA, "fight", "flee", "ask"))

    def test_an_offer_can_be_taken_back(self):
        scene = Scene().meet("ogre", 1).do(ANA, "ask", hero=BO).do(ANA, "decline")
        assert scene.asked[:2] == (ANA, "fight")

    def test_both_go_up_a_level_and_the_active_hero_takes_the_spoils(self):
        scene = Scene().meet("cthulhu", 1).helped_by(BO).fight(3, 2, 2).draw("club")
        assert [(hero["level"], hero["fame"]) for hero in scene.view["players"]] == [(2, 2), (2, 0)]
        assert scene.hero(ANA)["equipped"] == ["club"]

    def test_a_deal_shares_out_the_spoils_and_then_the_promised_dice(self):
        scene = Scene(["healing potion"], ["key"]).meet("cthulhu", 1)
        scene.helped_by(BO, shares=["reward", "trophy"], give=["healing potion"], take=["key"])
        assert scene.fight(6, 4, 4).bag_wanted == (ANA, "one-use")
        assert scene.draw("bomb").hero(BO)["carried"] == ["key"]
        scene.draw("club")
        assert scene.state.players[ANA].dice == ("bomb", "key")
        assert scene.state.players[BO].dice == ("club", "healing potion")
        assert scene.hero(BO)["fame"] == 2

    def test_nothing_is_owed_after_a_defeat(self):
        scene = Scene(["key"]).meet("ogre", 1).helped_by(BO, give=["key"]).fight(5, 1, 1)
        assert scene.hero(ANA)["carried"] == ["key"]

    def test_a_promised_die_that_was_used_up_is_named_in_the_log(self):
        scene = Scene(["key"]).meet("hoarder", 1).helped_by(BO, give=["key"]).fight(1, 1, 1)
        assert str(scene.draw("night blade").last("deal").text) == "Promised, but used up: Key."

    @pytest.mark.parametrize(("answer", "drawer"), [("accept", BO), ("decline", ANA)])
    def test_where_deals_do_not_bind_the_hero_is_asked(self, answer, drawer):
        scene = Scene(deals_bind=False).meet("ogre", 1).helped_by(BO, shares=["reward"])
        assert scene.fight(1, 1, 1).do(ANA, answer).bag_wanted == (drawer, "equipment")

    def test_one_assistant_unless_the_table_allows_more(self):
        Scene([], [], []).meet("ogre", 1).helped_by(BO).refuses("cannot play", ANA, "ask", hero=CY)
        scene = Scene([], [], [], assistants=2).meet("ogre", 1).helped_by(BO, shares=["reward"])
        scene.refuses("promised the reward", ANA, "ask", hero=CY, shares=["reward"])
        assert scene.helped_by(CY).fight(1, 1, 2, 3).totals == (6, 1)

    @pytest.mark.parametrize(
        ("hero", "why"), [(ANA, "already in"), (7, "no player 7"), (-1, "no p")]
    )
    def test_the_helper_must_be_someone_else(self, hero, why):
        Scene().meet("ogre", 1).refuses(why, ANA, "ask", hero=hero)


class TestTrade:
    def test_fame_moves_with_an_artifact_and_can_win_out_of_turn(self):
        scene = Scene([], ["dragon mail"], ["key"]).set(CY, fame=3)
        scene.do(CY, "trade", hero=BO, give=["key"], take=["dragon mail"]).do(BO, "accept")
        assert (scene.hero(BO)["fame"], scene.view["winners"]) == (0, [CY])

    def test_a_declined_trade_changes_nothing(self):
        scene = Scene(["club"], ["key"])
        before = scene.state
        assert scene.do(ANA, "trade", hero=BO, take=["key"]).do(BO, "decline").state == before

    def test_there_is_none_during_a_fight_or_against_the_tables_ruling(self):
        offer = {"hero": ANA, "give": ["key"]}
        Scene([], ["key"]).meet("ogre", 1).refuses("before the search", BO, "trade", **offer)
        Scene([], ["key"], trading="never").refuses("without trades", BO, "trade", **offer)
        Scene([], ["key"], trading="own-turn").refuses("Only the active", BO, "trade", **offer)

    def test_a_die_that_is_gone_by_then_leaves_only_a_no(self):
        scene = Scene(["key"]).do(ANA, "trade", hero=BO, give=["key"])
        assert scene.do(ANA, "discard", die="key").asked == (BO, "decline")

    def test_only_dice_at_hand_are_traded(self):
        Scene().refuses("Bo does not have Key", ANA, "trade", hero=BO, take=["key"])
        Scene().refuses("at least one die", ANA, "trade", hero=BO)


@pytest.mark.parametrize(("anas_fame", "winner"), [(3, BO), (4, ANA)])
def test_of_two_who_reach_the_goal_the_more_famous_wins_and_then_the_active(anas_fame, winner):
    scene = Scene().set(ANA, level=5, fame=3).set(BO, level=5, fame=3).do(ANA, "rest")
    scene.meet("ogre", 1).helped_by(ANA).set(ANA, fame=anas_fame).fight(1, [1] * 3, [1] * 3)
    assert scene.draw("club").view["winners"] == [winner]
    assert scene.last("game-over").ruling == "DD-19"


def test_the_leds_get_fame_level_and_wounds():
    scene = Scene(["dragon mail"]).set(ANA, level=3, wounds=2)
    gauges = [(g.name, g.value, g.maximum) for g in scene.game.gauges(scene.state) if g.player == 0]
    assert gauges == [("fame", 1, 4), ("level", 3, 6), ("wounds", 2, 3)]
