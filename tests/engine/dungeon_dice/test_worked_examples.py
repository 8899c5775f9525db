"""Whole fights, worked out on paper."""

from tests.engine.dungeon_dice.scene import ANA, BO, Scene


def test_a_plain_fight_is_won_by_one_point():
    scene = Scene(["club", "club"]).meet("ogre", 2).fight([4, 3], [3, 2, 3])
    assert (scene.totals, scene.winner) == ((8, 7), "heroes")
    assert str(scene.last("totals").text) == (
        "Heroes: 3 + 2 + 3 = 8. Ogre: 4 + 3 = 7. The roll-off goes to the heroes."
    )


def test_the_same_fight_tied_is_lost_by_our_ruling():
    scene = Scene(["club", "club"]).meet("ogre", 2).fight([4, 3], [2, 2, 3])
    assert (scene.totals, scene.winner) == ((7, 7), "monster")
    assert scene.last("totals").ruling == "DD-3"


def test_the_mummy_voids_the_six_and_shrugs_off_the_heros_void():
    scene = Scene(["armor", "club", "void wand"]).meet("mummy", 3).fight([5, 4, 2], [6, 4, 3, 6])
    assert scene.shown["dice"][-1]["symbols"] == ["void"]
    assert (scene.totals, scene.winner) == ((7, 11), "monster")
    assert "4 + 3 + 0 = 7, after Void took a 6" in str(scene.last("totals").text)


def test_void_on_a_potion_still_pays_the_potion():
    scene = Scene(["void wand"]).meet("ogre", 2).fight([6, 2], [5, 6]).use(ANA, "void")
    assert (scene.totals, scene.winner) == ((5, 2), "heroes")
    scene.draw("bomb", "sword")
    assert scene.hero(ANA)["carried"] == ["bomb"]
    assert scene.hero(ANA)["equipped"] == ["void wand", "sword"]


def test_tangle_makes_a_tie_of_it():
    scene = Scene(["club", "club"]).meet("octopus", 2).fight([5, 4], [5, 4, 2])
    assert (scene.totals, scene.winner) == ((9, 9), "monster")
    scene = Scene(["club", "club"], ties="heroes").meet("octopus", 2).fight([5, 4], [5, 4, 2])
    assert scene.winner == "heroes"


def test_a_rogue_turns_a_chest_into_an_artifact_without_a_key():
    scene = Scene(["rogue", "whip"]).meet("ogre", 1).fight(1, [3, 3, 4])
    scene.use(ANA, "secret-passage", reward="locked-chest").draw("dragon mail")
    assert scene.hero(ANA)["fame"] == 1


def test_a_summoned_octopus_adds_its_level_and_tangles():
    scene = Scene(["wizard", "staff"]).meet("ogre", 3).fight([4, 4, 2], [2, 2, 4])
    assert scene.totals == (8, 10)
    scene.use(ANA, "summon").draw("octopus").roll(3)
    assert scene.totals == (11, 10)
    assert scene.use(ANA, "tangle").totals == (11, 8)


def test_the_top_level_an_artifact_and_a_black_trophy_win_the_game():
    scene = Scene(["dragon mail"]).set(ANA, level=5).meet("cthulhu", 1).fight(1, [1, 1, 1, 5])
    assert scene.view["winners"] is None
    scene.draw("sword")
    assert (scene.view["winners"], scene.view["waiting"]) == ([ANA], [])
    assert str(scene.last("game-over").text) == (
        "Ana wins with 4 fame (top level: 1, artifacts: 1, trophies: 2)."
    )
    scene.refuses("game is over", BO, "rest").refuses("game is over", BO, "equip")
