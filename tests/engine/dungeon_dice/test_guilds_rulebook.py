"""The Guilds rulebook, sentence by sentence and in its own order."""

from dataclasses import replace

import pytest

from dicekeeper.engine.dungeon_dice.packs.built_in import BUILT_IN
from dicekeeper.engine.dungeon_dice.packs.pack import Pack
from dicekeeper.engine.dungeon_dice.state import Hero
from tests.engine.dungeon_dice.scene import ANA, BO, CY, Scene, item

TRAP = {"trap": {"sort": "trap"}}


class TestMulligan:
    @pytest.fixture
    def scene(self):
        scene = Scene([], [], [])
        scene.state = scene.game.start()
        scene.draw("lyre", "hammer", "key", "bomb")
        scene.draw("sword", "armor", "key", "key").draw("great axe", "whip", "bomb", "bomb")
        return scene.roll(2, 3, 5)

    def test_it_comes_after_setup_and_before_the_first_turn(self, scene):
        scene.refuses("only: mulligan, pass", CY, "search", die="ogre")
        scene.do(CY, "pass").do(ANA, "pass").do(BO, "pass")
        assert scene.asked[:3] == (CY, "search", "rest")
        scene.refuses("cannot play “mulligan”", CY, "mulligan", dice=["whip"])

    def test_it_goes_round_from_the_first_player(self, scene):
        scene.refuses("Waiting for Cy", ANA, "mulligan", dice=["lyre"])
        assert scene.do(CY, "pass").asked[0] == ANA

    def test_only_equipment_is_set_aside(self, scene):
        scene.refuses("Only dice from the blue bag", CY, "mulligan", dice=["bomb"])
        scene.refuses("does not have Whip", CY, "mulligan", dice=["whip", "whip"])

    @pytest.mark.parametrize(
        ("aside", "drawn", "held"),
        [
            (["great axe"], ["club"], ["club", "whip"]),
            (["great axe", "whip"], ["club", "spear"], ["club", "spear"]),
        ],
    )
    def test_one_or_both_are_replaced_for_good(self, scene, aside, drawn, held):
        scene.do(CY, "mulligan", dice=aside).draw(*drawn)
        assert sorted(scene.state.players[CY].dice) == ["bomb", "bomb", *held]
        scene.refuses("Waiting for Ana", CY, "mulligan", dice=["club"])

    def test_rejected_dice_return_only_when_everyone_has_finished(self, scene):
        scene.do(CY, "mulligan", dice=["great axe"]).draw("club").do(ANA, "mulligan", dice=["lyre"])
        scene.refuses("cannot bring Great axe", ANA, "draw", die="great axe").draw("club")
        assert {"great axe", "lyre"}.isdisjoint(scene.state.bags)
        assert {"great axe", "lyre"} <= set(scene.do(BO, "pass").state.bags)


class TestClassDice:
    @pytest.mark.parametrize("die", ["rogue", "wizard", "knight"])
    def test_they_come_from_the_monster_bag_and_grant_their_class(self, die):
        scene = Scene().do(ANA, "search", die=die)
        assert (scene.hero(ANA)["carried"], scene.hero(ANA)["class"]) == ([die], die)
        assert scene.asked[0] == BO

    @pytest.mark.parametrize(
        ("die", "equipment", "unlocked"),
        [
            ("rogue", ["whip"], True),
            ("rogue", ["dagger"], True),
            ("rogue", ["sword", "armor"], False),
            ("knight", ["sword", "armor"], True),
            ("knight", ["spear", "armor"], True),
            ("knight", ["sword", "spear"], False),
            ("knight", ["armor"], False),
        ],
    )
    def test_any_one_whole_row_brings_the_die_into_combat(self, die, equipment, unlocked):
        scene = Scene([die, *equipment]).meet("ogre", 1).fight(1)
        assert scene.dice_wanted == (ANA, 1 + len(equipment) + unlocked)

    def test_the_row_must_be_equipped_and_stay_so(self):
        scene = Scene(["rogue", "whip"])
        assert scene.hero(ANA)["class_unlocked"]
        scene.do(ANA, "equip", dice=[]).meet("ogre", 1).fight(1)
        assert scene.dice_wanted == (ANA, 1)

    def test_a_row_of_two_alike_needs_two_dice(self):
        barbarian = {"barbarian": {"sort": "class", "needs": ["sword + sword"]}}
        assert not Scene(["barbarian", "sword"], dice=barbarian).hero(ANA)["class_unlocked"]
        assert Scene(["barbarian", "sword", "sword"], dice=barbarian).hero(ANA)["class_unlocked"]

    def test_only_one_class_die_is_rolled(self):
        scene = Scene(["rogue", "wizard", "whip", "staff"]).meet("ogre", 1).fight(1)
        assert [die["name"] for die in scene.shown["dice"] if die["role"] == "class"] == ["rogue"]

    def test_a_hero_benefits_from_one_class_a_round(self):
        scene = Scene(["rogue", "whip", "staff"], ["wizard"]).meet("hoarder", 6).draw("siren shell")
        scene.do(BO, "trade", hero=ANA, give=["wizard"], take=["rogue"]).do(ANA, "accept")
        assert scene.hero(ANA)["class"] is None
        assert scene.do(BO, "rest").hero(ANA)["class"] == "wizard"

    def test_a_hero_who_has_used_one_class_cannot_take_another(self):
        scene = Scene(["rogue", "wizard", "whip", "staff"])
        scene.state = replace(
            scene.state,
            players=(replace(scene.state.players[ANA], class_this_round="rogue"), Hero()),
        )
        scene.refuses("already benefited", ANA, "class", die="wizard")

    def test_only_the_active_player_changes_class(self):
        scene = Scene([], ["rogue", "wizard"]).refuses("Only the active", BO, "class", die="wizard")
        assert scene.do(ANA, "rest").do(BO, "class", die="wizard").hero(BO)["class"] == "wizard"

    def test_a_class_die_is_never_rerolled(self):
        dice = {
            "sword": item("1 sword, 2, 3, 4, 5, 6"),
            "turtle": {"sort": "monster", "sides": ["1 armor"] * 5 + ["chest"]},
        }
        scene = (
            Scene(["rogue", "sword", "whip"], dice=dice).meet("turtle", 1).fight(1, [2, 1, 1, 3])
        )
        assert scene.view["task"]["slots"] == [2]
        scene.roll(2).refuses("never re-rolled", ANA, "use", ability="sword", target=5)
        assert scene.uses(ANA, "target") == [2, 3, 4]

    def test_a_class_die_can_be_traded_for_other_dice(self):
        scene = Scene(["knight"], ["bomb", "club"])
        scene.do(ANA, "trade", hero=BO, give=["knight"], take=["bomb", "club"]).do(BO, "accept")
        assert sorted(scene.state.players[ANA].dice) == ["bomb", "club"]
        assert (scene.hero(ANA)["class"], scene.hero(BO)["carried"]) == (None, ["knight"])


class TestRogue:
    def test_pick_lock_needs_no_key_and_no_roll(self):
        scene = Scene(["rogue", "whip", "key"]).meet("hoarder", 6)
        assert scene.bag_wanted == (ANA, "artifact")
        assert "key" in scene.hero(ANA)["carried"]

    @pytest.mark.parametrize(
        ("monster", "choice", "draws"),
        [
            ("ogre", "potion", ["key", "sword"]),
            ("goblin", "chest", ["sword"]),
            ("ogre", "locked-chest", ["night blade"]),
        ],
    )
    def test_secret_passage_adds_a_potion_or_upgrades_the_reward(self, monster, choice, draws):
        scene = Scene(["rogue", "whip"]).meet(monster, 1).fight(1, [1, 1, 5])
        scene.use(ANA, "secret-passage", reward=choice).draw(*draws)
        assert scene.asked[:2] == (BO, "search")

    def test_secret_passage_upgrades_one_step_only(self):
        scene = Scene(["rogue", "whip"]).meet("goblin", 1).fight(1, [1, 1, 5])
        assert scene.uses(ANA, "reward") == ["potion", "chest"]
        scene = Scene(["rogue", "whip"]).meet("hoarder", 1).fight(1, [1, 1, 5])
        assert scene.uses(ANA, "reward") == ["potion"]

    def test_secret_passage_follows_only_a_win(self):
        scene = Scene(["rogue", "whip"]).meet("ogre", 2).fight([5, 5], [1, 1, 5])
        assert (scene.winner, scene.asked[0]) == ("monster", BO)


class TestWizard:
    @pytest.fixture
    def scene(self):
        scene = Scene(["wizard", "staff"], dice=TRAP).meet("goblin", 3)
        return scene.fight([3, 3, 3], [1, 1, 5]).use(ANA, "summon")

    def test_memorize_draws_a_scroll_and_nothing_else_while_resting(self):
        scene = Scene(["wizard", "staff"]).set(ANA, wounds=1).do(ANA, "rest")
        scene.refuses("cannot bring Bomb", ANA, "draw", die="bomb").draw("stun scroll")
        assert (scene.hero(ANA)["wounds"], scene.hero(ANA)["carried"][-1]) == (0, "stun scroll")

    def test_memorize_is_optional_and_for_wizards(self):
        assert Scene(["wizard", "staff"]).do(ANA, "rest").do(ANA, "pass").asked[0] == BO
        assert Scene(["rogue", "whip", "staff"]).do(ANA, "rest").asked[0] == BO

    @pytest.mark.parametrize("die", ["rogue", "trap"])
    def test_summon_draws_until_a_monster_and_leaves_the_other_dice(self, scene, die):
        before = scene.view["bags"]["monster"]
        scene.refuses("cannot bring", ANA, "draw", die=die).draw("ogre")
        assert scene.view["bags"]["monster"] == before - 1
        assert scene.dice_wanted == (ANA, 1)

    def test_summon_adds_the_monsters_level(self, scene):
        assert scene.draw("ogre").roll(4).totals == (11, 9)

    def test_the_summoned_ability_is_the_players_to_use_or_leave(self, scene):
        assert scene.draw("mummy").roll(1).totals == (8, 9)
        assert scene.use(ANA, "void").totals == (8, 6)

    def test_summon_fizzles_on_the_reward(self, scene):
        assert scene.draw("mummy").roll(6).totals == (7, 9)
        assert "fizzles" in str(scene.last("fizzle").text)
        assert scene.uses(ANA) == ["focus"]

    def test_the_summoned_monster_goes_back_after_combat(self, scene):
        scene.draw("cthulhu").roll(5).do(ANA, "pass").draw("key")
        assert (scene.state.bags.count("cthulhu"), scene.hero(ANA)["trophies"]) == (2, [])

    def test_summon_is_a_spell_so_focus_rolls_it_again(self, scene):
        scene.draw("ogre").roll(6).use(ANA, "focus").roll(5)
        assert (scene.totals, scene.winner) == ((12, 9), "heroes")


class TestKnight:
    KNIGHT = ("knight", "sword", "armor")

    def losing(self, monster="ogre", **options):
        return Scene([], self.KNIGHT, **options).meet(monster, 2).fight([4, 4], 1)

    def test_rescue_enters_a_lone_heros_lost_fight_as_assistant(self):
        scene = self.losing().do(BO, "accept").roll([2, 2, 2, 2])
        assert (scene.shown["party"], scene.totals, scene.winner) == ([ANA, BO], (9, 8), "heroes")
        assert (scene.hero(BO)["level"], scene.bag_wanted) == (2, (ANA, "equipment"))

    def test_rescue_is_the_knights_choice(self):
        scene = self.losing().do(BO, "decline")
        assert (scene.winner, scene.hero(BO)["wounds"]) == ("monster", 0)

    def test_there_is_no_rescue_of_a_winner_or_of_a_hero_with_help(self):
        assert Scene([], self.KNIGHT).meet("ogre", 1).fight(1, 2).winner == "heroes"
        scene = Scene([], [], self.KNIGHT).meet("ogre", 1).helped_by(BO).fight(5, 1, 1)
        assert scene.winner == "monster"

    @pytest.mark.parametrize(("answer", "fame"), [("accept", [0, 2]), ("decline", [2, 0])])
    def test_the_rescuer_may_keep_the_trophy(self, answer, fame):
        scene = self.losing("cthulhu").do(BO, "accept").roll([3, 3, 3, 3]).do(BO, answer)
        assert [scene.hero(seat)["fame"] for seat in (ANA, BO)] == fame

    @pytest.fixture
    def inspiring(self):
        scene = Scene([*self.KNIGHT, "bomb"], ["club"]).meet("ogre", 3).helped_by(BO)
        return scene.fight([5, 5, 5], [1, 1, 1, 4], [1, 1])

    def test_inspire_names_any_number_of_heroes(self, inspiring):
        named = [heroes for heroes in inspiring.uses(ANA, "heroes") if heroes]
        assert named == [[ANA, BO], [ANA], [BO]]
        assert inspiring.use(ANA, "inspire", heroes=[BO]).roll([6, 6]).totals == (19, 15)

    def test_each_inspired_hero_may_decline(self, inspiring):
        inspiring.use(ANA, "inspire", heroes=[BO, ANA]).do(ANA, "pass").roll([2, 3])
        assert inspiring.totals == (12, 15)

    def test_an_inspired_hero_rerolls_all_or_nothing(self, inspiring):
        inspiring.use(ANA, "inspire", heroes=[BO])
        inspiring.refuses("needs 2 dice, not 1", BO, "roll", faces=[6])

    def test_inspire_leaves_one_use_dice_and_the_class_die(self, inspiring):
        inspiring.use(ANA, "boost", side="heroes").roll(2).use(ANA, "inspire", heroes=[ANA])
        assert inspiring.roll([3, 3, 3]).totals == (9 + 4 + 2 + 2, 15)


class TestThrow:
    @pytest.mark.parametrize(("side", "totals"), [("heroes", (7, 4)), ("monster", (2, 9))])
    def test_it_joins_any_combat_for_either_side(self, side, totals):
        scene = Scene([], ["dagger"]).meet("ogre", 1).fight(4, 2)
        assert scene.use(BO, "throw", side=side).roll(5).totals == totals

    def test_any_die_with_the_symbol_is_a_dagger(self):
        assert Scene(["rogue", "leech knife"]).hero(ANA)["class_unlocked"]

    def test_thrown_before_combat_it_frees_a_hand_for_a_new_die(self):
        scene = Scene(["dagger", "club", "spear"]).meet("ogre", 1)
        scene.refuses("3 hands", ANA, "equip", dice=["dagger", "club", "spear"])
        scene.use(ANA, "throw", side="heroes").do(ANA, "equip", dice=["club", "spear"])
        assert scene.fight(5, [1, 1, 1], 4).totals == (7, 5)
        assert scene.draw("armor").hero(ANA)["carried"] == ["dagger"]

    def test_it_must_be_equipped(self):
        scene = Scene(["club", "spear", "dagger"]).meet("ogre", 1)
        scene.refuses("cannot use Throw", ANA, "use", ability="throw", side="heroes")

    def test_thrown_from_outside_it_is_locked_until_the_end_of_the_next_turn(self):
        scene = Scene([], [], ["dagger"]).meet("ogre", 1).fight(5, 1)
        scene.use(CY, "throw", side="monster").roll(1).do(BO, "rest")
        scene.refuses("does not have Dagger", CY, "equip", dice=["dagger"])
        assert scene.meet("ogre", 1).fight(5).dice_wanted == (CY, 1)
        assert scene.roll(1).hero(CY)["equipped"] == ["dagger"]

    def test_an_assistants_dagger_is_not_locked(self):
        scene = Scene([], ["dagger"]).meet("ogre", 1).helped_by(BO).do(ANA, "fight")
        scene.use(BO, "throw", side="heroes").roll(5, 1, 1, 1)
        assert (scene.winner, scene.hero(BO)["equipped"]) == ("monster", ["dagger"])


class TestFocus:
    @pytest.mark.parametrize("ability", ["boost", "fire"])
    def test_it_rerolls_one_spell_or_one_use_die(self, ability):
        scene = Scene(["staff", "bomb", "fire scroll"]).meet("ogre", 2).fight([4, 4], [1, 1])
        scene.use(ANA, ability, side="heroes").roll(1).use(ANA, "focus").roll(2)
        assert scene.totals == (4, 8)
        assert "focus" not in scene.uses(ANA)

    def test_it_does_not_reroll_combat_dice(self):
        scene = Scene(["staff", "bomb"]).meet("ogre", 1).fight(4, [1, 1])
        scene.refuses("cannot use Focus", ANA, "use", ability="focus", target=2)

    def test_in_combat_it_reaches_the_dice_of_others(self):
        scene = Scene(["staff"], ["bomb"]).meet("ogre", 1).fight(1, [2, 2])
        scene.use(BO, "boost", side="monster").roll(6).use(ANA, "focus").roll(1)
        assert scene.totals == (4, 2)

    def test_outside_combat_it_reaches_only_ones_own(self):
        scene = Scene(["bomb"], ["staff", "bomb"]).meet("ogre", 1).fight(1, 1)
        scene.use(ANA, "boost", side="heroes").roll(6)
        assert "focus" not in scene.uses(BO)
        assert scene.use(BO, "boost", side="monster").roll(1).uses(BO, "target") == [4]

    def test_any_die_with_the_symbol_is_a_staff(self):
        assert Scene(["wizard", "ember staff"]).hero(ANA)["class_unlocked"]


class TestCharm:
    @pytest.fixture
    def charmed(self):
        scene = Scene(["lyre"], ["club", "spear", "void wand", "bomb"]).meet("ogre", 3)
        return scene.use(ANA, "charm", heroes=[BO])

    def test_it_forces_a_player_to_assist(self, charmed):
        assert (charmed.shown["party"], charmed.asked[0]) == ([ANA, BO], ANA)

    def test_the_charmer_chooses_the_assistants_equipment(self, charmed):
        charmed.refuses("Ana chooses what Bo equips", BO, "equip", dice=[])
        charmed.do(ANA, "equip", hero=BO, dice=["void wand"]).fight([5, 5, 5], [1, 1])
        assert charmed.dice_wanted == (BO, 2)
        assert charmed.roll([1, 1]).do(BO, "pass").hero(BO)["equipped"] == ["club", "spear"]

    def test_the_assistant_may_withhold_abilities_and_one_use_dice(self, charmed):
        charmed.do(ANA, "equip", hero=BO, dice=["void wand"]).fight([5, 5, 5], [5, 5], [1, 6])
        assert set(charmed.uses(BO)) == {"void", "boost"}
        charmed.refuses("cannot use Void", ANA, "use", ability="void").do(BO, "pass")
        assert (charmed.totals, "bomb" in charmed.hero(BO)["carried"]) == ((11, 15), True)

    def test_a_hero_sends_an_assistant_away_and_no_other_may_be_chosen(self):
        scene = Scene(["lyre"], [], ["siren shell"]).meet("ogre", 1).helped_by(BO).do(ANA, "fight")
        assert scene.use(CY, "charm").shown["party"] == [ANA]
        scene.refuses("only: fight, flee", ANA, "ask", hero=CY)
        scene.refuses("cannot use Charm", ANA, "use", ability="charm", heroes=[CY])

    def test_it_works_only_before_combat(self):
        scene = Scene([], ["bomb"], ["lyre"]).meet("ogre", 1).helped_by(BO).fight(5, 1, 1)
        scene.refuses("cannot use Charm", CY, "use", ability="charm")
        assert scene.do(BO, "pass").shown["party"] == [ANA, BO]
        assert scene.winner == "monster"


class TestVoid:
    def test_it_removes_the_opponents_highest_die_if_the_player_wishes(self):
        def scene():
            return Scene(["void wand"]).meet("ogre", 3).fight([2, 5, 1], [4, 6])

        assert scene().use(ANA, "void").totals == (4, 3)
        assert scene().do(ANA, "pass").totals == (4, 8)

    def test_it_comes_last_however_early_it_is_declared(self):
        scene = Scene(["void wand"], ["bomb"]).meet("ogre", 2).fight([3, 2], [4, 6])
        scene.use(ANA, "void").use(BO, "boost", side="monster").roll(5)
        assert scene.totals == (4, 5)

    def test_it_acts_together_with_tangle_and_they_take_different_dice(self):
        both = {"kraken": {"sort": "monster", "sides": ["1 void tangle"] * 5 + ["chest"]}}
        scene = Scene(["club", "club"], dice=both).meet("kraken", 1).fight(1, [4, 4, 4])
        assert scene.totals == (4, 1)

    def test_each_potion_pays_whether_removed_or_not(self):
        scene = Scene(["armor", "club", "void wand"]).meet("ogre", 2).fight([6, 6], [5, 5, 5, 6])
        scene.use(ANA, "void").draw("key", "key")
        assert scene.bag_wanted == (ANA, "equipment")


class TestMonsters:
    @pytest.mark.parametrize("pack", BUILT_IN.values())
    def test_both_packs_give_them_the_rulebooks_traits(self, pack):
        dice = Pack.model_validate(pack).dice
        traits = {name: dice[name].powers for name in ("siren", "octopus", "minotaur", "ogre")}
        assert traits == {
            "siren": ("charm",),
            "octopus": ("tangle",),
            "minotaur": ("execute",),
            "ogre": (),
        }
        assert (dice["mummy"].powers, dice["mummy"].immune) == (("void",), ("void",))

    def test_the_siren_leaves_the_hero_alone_for_good(self):
        scene = Scene([], [], TestKnight.KNIGHT).meet("siren", 2).helped_by(BO).do(ANA, "fight")
        assert (scene.shown["party"], scene.asked) == ([ANA], (ANA, "fight", "flee"))
        assert scene.fight([3, 3], 1).winner == "monster"

    def test_the_octopus_tangles_the_lowest_die_of_the_whole_party(self):
        scene = Scene(["club"], []).meet("octopus", 1).helped_by(BO).fight(1, [5, 4], 2)
        assert scene.totals == (9, 1)

    @pytest.mark.parametrize(("level", "total"), [(1, 5), (2, 4), (4, 3)])
    def test_the_minotaur_executes_low_level_heroes(self, level, total):
        scene = Scene().set(ANA, level=level).meet("minotaur", 3).fight([1, 1, 1])
        assert scene.roll([6] * scene.dice_wanted[1]).totals[1] == total

    def test_the_ogre_has_only_its_dice(self):
        assert Scene().meet("ogre", 5).fight([1, 2, 3, 4, 5], 6).totals == (6, 15)

    def test_the_mummy_voids_and_cannot_be_voided(self):
        scene = Scene(["club", "void wand", "bomb"]).meet("mummy", 1).fight(3, [5, 2, 6])
        scene.refuses("cannot use Void", ANA, "use", ability="void")
        assert scene.totals == (2, 3)
