"""With the real dice nothing is known in advance: the table is asked once."""

from tests.engine.dungeon_dice.scene import ANA, BO, Scene


def box(*belongings, **options):
    return Scene(*belongings, **options, dice="box")


def test_a_monster_is_asked_about_once_and_then_takes_two_moves():
    scene = box().meet("octopus", 3)
    scene.refuses("give its reward", ANA, "learn").do(ANA, "learn", reward="chest", trophy="red")
    scene.do(ANA, "flee").meet("octopus", 3)
    assert scene.asked[:2] == (BO, "fight")
    assert (scene.shown["reward"], scene.shown["trophy"]) == ("chest", "red")
    assert scene.shown["dice"][0]["symbols"] == ["tangle"]


def test_a_new_level_is_asked_about_but_not_the_reward_again():
    scene = box().meet("zombie", "Potion").draw("key").meet("zombie", 4)
    scene.do(BO, "learn", abilities=["drain"])
    assert scene.view["learned"]["zombie"]["sides"] == ["4 drain", "potion"]


def test_a_remembered_face_can_be_corrected_without_losing_the_helper():
    scene = box().meet("skeleton", 2).do(ANA, "learn", abilities=["sword"], reward="chest")
    scene.helped_by(BO).do(ANA, "learn", abilities=["armor"])
    assert (scene.shown["dice"][0]["symbols"], scene.shown["party"]) == (["armor"], [ANA, BO])


def test_an_item_is_asked_about_once_and_may_turn_out_two_handed():
    scene = box(["whip"]).meet("treasure", "chest").draw("axe")
    scene.do(ANA, "learn", hands=2, abilities=["execute"])
    assert (scene.hero(ANA)["equipped"], scene.hero(ANA)["carried"]) == (["whip"], ["axe"])
    assert scene.meet("treasure", "chest").draw("axe").asked[:2] == (ANA, "search")


def test_the_wizards_unknown_equipment_is_asked_for():
    scene = box(["whip"]).do(ANA, "search", die="wizard").do(ANA, "learn", needs=["Staff", "Whip"])
    assert scene.hero(ANA)["class_unlocked"]


def test_a_die_that_we_never_heard_of_joins_the_game():
    scene = box().refuses("no die called", ANA, "search", die="Yeti")
    scene.do(ANA, "search", die="Yeti", sort="monster").roll(2)
    scene.do(ANA, "learn", abilities=["freeze"], reward="locked chest")
    assert str(scene.last("encounter").text) == (
        "Ana faces: Yeti, level 2, with Freeze. At stake: Locked chest."
    )


def test_an_impossible_answer_is_refused():
    box().meet("ogre", 1).refuses(
        "“key” does not belong", ANA, "learn", abilities=["key"], reward="chest"
    )


def test_numbers_count_as_read_and_icons_are_the_players_word():
    scene = box(["sword"], ["spear"]).meet("ogre", 1).do(ANA, "learn", reward="chest")
    scene.helped_by(BO).fight("potion", [0, 7], [1, 1])
    assert (scene.totals, scene.uses(ANA, "target")) == ((9, 6), [2, 3])
    assert scene.do(ANA, "pass").winner == "heroes"


def test_a_blank_face_of_a_real_hero_die_counts_nothing():
    scene = box(["sword"], ["spear"]).meet("ogre", 1).do(ANA, "learn", reward="chest")
    assert scene.helped_by(BO).fight("potion", ["blank", 7], [1, 1]).totals == (9, 6)


def test_a_real_class_die_is_thrown_apart_from_the_rest():
    scene = box(["rogue", "whip"]).meet("ogre", 1).do(ANA, "learn", reward="chest").fight(1)
    assert scene.dice_wanted == (ANA, 2)
    assert scene.roll([1, 1]).dice_wanted == (ANA, 1)


def test_the_players_say_when_a_bag_is_empty():
    scene = box(["key"]).meet("treasure", "locked-chest").do(ANA, "pass")
    assert scene.bag_wanted == (ANA, "equipment")


def test_a_curse_is_settled_by_hand_and_cannot_be_given_away():
    scene = box().meet("treasure", "potion").draw("curse").do(ANA, "done")
    scene.refuses("cannot be given away", ANA, "trade", hero=BO, give=["curse"])
