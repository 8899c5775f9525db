"""The rulebook's examples, and each house ruling with its alternative."""

import pytest

from dicekeeper.engine.record import Record
from dicekeeper.engine.refusals import IllegalMove, Malformed

FACES = {"x": "sword", "o": "shield", "$": "bag"}


class Play:
    """A game in progress. Rolls are spelled with x for a sword, o for a shield and $ for a bag."""

    def __init__(self, players=2, rules=None, **options):
        names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][:players]
        self.game = Record(
            game="dice-fights", players=names, options=options, rules=rules
        ).create_game()
        self.state = self.game.start()
        self.events = []

    def move(self, kind, player, **fields):
        move = self.game.parse_move({"type": kind, "player": player, **fields})
        outcome = self.game.apply(self.state, move)
        self.state = outcome.state
        self.events += outcome.events
        return self

    def given(self, player, **totals):
        for total, value in totals.items():
            self.move("override", player, total=total, value=value)
        return self

    def throw(self, player, dice, kind="roll"):
        core, _, box = dice.partition("+")
        return self.move(kind, player, faces=[FACES[die] for die in core], box=FACES.get(box))

    def round(self, *rolls, targets=()):
        seats = self.state.standing
        for seat, dice in zip(seats, rolls, strict=True):
            self.throw(seat, dice)
        for seat in seats:
            self.move("keep", seat)
        for seat, target in zip(seats, targets, strict=False):
            self.move("target", seat, target=target)
        return self

    def each(self, total):
        return [player[total] for player in self.view["players"]]

    def event(self, kind):
        return next(event for event in reversed(self.events) if event.kind == kind)

    @property
    def view(self):
        return self.game.view(self.state)

    @property
    def waiting(self):
        return {each["player"]: each["moves"] for each in self.view["waiting"]}


def test_players_start_as_the_rulebook_sets_them_up():
    start = {"life": 20, "bank": 0, "attack": 1, "defense": 1, "gold": 1, "dice": 5, "box": False}
    view = Play().view
    assert start.items() <= view["players"][0].items()
    assert (view["round"], view["winners"]) == (1, None)
    assert view["waiting"] == [{"player": 0, "moves": ["roll"]}, {"player": 1, "moves": ["roll"]}]


def test_three_swords_against_one_shield_take_20_to_18():
    assert Play().round("xxx$$", "o$$$$").each("life") == [20, 18]


def test_multipliers_are_plain_products_despite_the_misprinted_8_gold():
    play = Play().given(0, attack=3, defense=4, gold=2, dice=7).given(1, dice=13)
    play.round("xxooo$$", "x" * 13)
    assert play.each("life") == [20 - (13 - 12), 20 - 6]
    assert play.each("bank") == [4, 0]


def test_a_result_explains_itself():
    play = Play().given(0, attack=3).round("xx$$$", "oooo$")
    assert str(play.event("damage").text) == (
        "Ana attacks Bo: 2 swords × 3 = 6, 4 blocked, 2 damage. Bo has 18 life."
    )
    assert str(play.event("income").text) == "Bo collects 1 bag: +1 gold, making 1."


def test_the_box_is_worth_ten_and_multipliers_apply():
    play = Play().given(0, attack=2, box=1).given(1, life=30).round("xx$$$+x", "$$$$$")
    assert play.each("life") == [20, 6]
    assert "(2 swords + 10 for the box) × 2 = 24" in str(play.event("damage").text)


def test_the_less_dead_player_wins_a_double_knockout():
    play = Play().given(0, life=5, attack=2).given(1, life=3, attack=2).round("xxxx$", "xxxx$")
    assert play.each("life") == [-3, -5]
    assert (play.view["winners"], play.waiting) == ([0], {})
    assert "Ana is the least dead and wins, -3 against -5" in str(play.event("game-over").text)


def test_exactly_zero_life_is_out():
    play = Play().given(1, life=5).round("xxxxx", "$$$$$")
    assert play.view["winners"] == [0]
    with pytest.raises(IllegalMove, match="The game is over"):
        play.throw(0, "xxxxx")


def test_equal_lives_draw():
    play = Play().given(0, life=2).given(1, life=2).round("xxx$$", "xxx$$")
    assert (play.view["winners"], play.event("game-over").ruling) == ([0, 1], "DF-11")


def test_equal_lives_may_fight_on_from_one_life():
    play = Play(sudden_death=True).given(0, life=2).given(1, life=2).round("xxx$$", "xxx$$")
    assert (play.view["winners"], play.each("life"), play.view["round"]) == (None, [1, 1], 2)


def test_of_three_who_fall_together_the_highest_life_wins():
    play = Play(3).given(0, life=1).given(1, life=3).given(2, life=2)
    play.round("xxxxx", "xxxxx", "xxxxx", targets=(1, 2, 0))
    assert (play.view["winners"], play.event("game-over").ruling) == ([1], "DF-12")


@pytest.mark.parametrize(("defend_each", "life"), [(False, 18), (True, 20)])
def test_attacks_of_3_and_4_on_a_defense_of_5(defend_each, life):
    play = Play(3, defend_each=defend_each).round("xxx$$", "xxxx$", "ooooo", targets=(2, 2, 0))
    assert play.each("life")[2] == life
    assert [event.player for event in play.events if event.ruling == "DF-10"] == [2]


def test_a_fallen_player_still_strikes_earns_nothing_and_returns_purchases():
    play = Play(3).given(0, life=1, dice=7, box=1, bank=20)
    assert play.view["stock"] == {"die": 38, "box": 1}
    play.round("xxx$$$$+$", "x$$$$", "ooooo", targets=(1, 0, 1))
    assert (play.each("life"), play.each("bank")) == ([0, 17, 20], [20, 4, 0])
    assert play.view["stock"] == {"die": 40, "box": 2}
    assert play.waiting == {1: ["buy", "done"]}


def test_the_last_two_are_not_asked_for_targets():
    play = Play(3).given(1, life=0).round("xxooo", "ooxxx")
    assert (play.each("life"), play.view["round"]) == ([20, 0, 20], 2)


@pytest.mark.parametrize("target", [0, 3, 4, -1])
def test_a_target_is_one_living_opponent(target):
    play = Play(4).given(3, life=0).round("xxxxx", "xxxxx", "xxxxx")
    with pytest.raises(IllegalMove, match=r"Choose one of: 1 \(Bo\), 2 \(Cy\)"):
        play.move("target", 0, target=target)


def test_a_target_is_seen_only_by_its_owner_until_all_have_chosen():
    play = Play(3).round("x$$$$", "x$$$$", "x$$$$", targets=(2, 0))

    def targets(seat):
        return [player["target"] for player in play.game.view(play.state, seat)["players"]]

    assert (targets(None), targets(0)) == ([None, None, None], [2, None, None])
    play.move("target", 2, target=1)
    assert targets(None) == [2, 0, 1]


def test_targets_are_asked_again_when_an_override_removes_a_player():
    play = Play(4).round(*["xxxxx"] * 4, targets=(3, 3)).given(3, life=0)
    assert play.waiting == {0: ["target"], 1: ["target"], 2: ["target"]}


@pytest.mark.parametrize(("bank_cap", "bank", "ruling"), [(True, 30, "DF-6"), (False, 33, None)])
def test_a_bank_of_27_earning_6(bank_cap, bank, ruling):
    play = Play(bank_cap=bank_cap).given(0, bank=27, gold=2).round("$$$oo", "ooooo")
    assert (play.each("bank")[0], play.event("income").ruling) == (bank, ruling)
    assert play.move("buy", 0, item="box").each("bank")[0] == bank - 30


@pytest.mark.parametrize(
    ("item", "price", "total", "value"),
    [
        ("die", 3, "dice", 6),
        ("defense", 7, "defense", 2),
        ("attack", 9, "attack", 2),
        ("gold", 12, "gold", 2),
        ("box", 30, "box", True),
    ],
)
def test_each_purchase(item, price, total, value):
    play = Play().given(0, bank=30).round("ooooo", "ooooo").move("buy", 0, item=item)
    assert (play.each("bank")[0], play.each(total)[0]) == (30 - price, value)


def test_shopping_ends_by_itself_when_nothing_is_affordable():
    play = Play().round("$$$$o", "$$ooo")
    assert play.waiting == {0: ["buy", "done"]}
    assert play.move("buy", 0, item="die").view["round"] == 2


@pytest.mark.parametrize(("one_purchase", "round_"), [(False, 1), (True, 2)])
def test_purchases_in_a_round(one_purchase, round_):
    play = Play(one_purchase=one_purchase).given(0, bank=9).round("ooooo", "ooooo")
    assert play.move("buy", 0, item="die").view["round"] == round_


@pytest.mark.parametrize(
    ("mine", "theirs", "item", "why"),
    [
        ({"bank": 8}, {}, "attack", "it costs 9 gold and the bank holds 8"),
        ({"attack": 4}, {}, "attack", "×4 is the highest"),
        ({}, {"dice": 25}, "die", "sold out"),
        ({}, {"box": 1}, "box", "sold out"),
        ({"box": 1}, {}, "box", "one box is enough"),
    ],
)
def test_a_refused_purchase_says_why(mine, theirs, item, why):
    play = Play().given(0, **{"bank": 30, **mine}).given(1, **theirs)
    play.round(*("o" * each.dice + ("+o" if each.box else "") for each in play.state.players))
    with pytest.raises(IllegalMove, match=why):
        play.move("buy", 0, item=item)


def test_there_is_one_reroll_and_only_after_all_have_rolled():
    play = Play().throw(0, "$$$$$")
    with pytest.raises(IllegalMove, match="Waiting for Bo"):
        play.throw(0, "xxxxx", "reroll")
    play.throw(1, "$$$$$").throw(0, "xxxx$", "reroll")
    with pytest.raises(IllegalMove, match="Waiting for Bo"):
        play.throw(0, "xxxxx", "reroll")
    assert play.move("keep", 1).each("life") == [20, 16]


@pytest.mark.parametrize(
    ("dice", "why"), [("xxxx", "holds 5 dice, but this roll has 4"), ("xxxxx+x", "does not own")]
)
def test_a_roll_has_exactly_the_dice_held(dice, why):
    with pytest.raises(IllegalMove, match=why):
        Play().throw(0, dice)


def test_the_owner_of_the_box_must_roll_it():
    with pytest.raises(IllegalMove, match="give its face too"):
        Play().given(0, box=1).throw(0, "xxxxx")


def test_pip_dice_stand_in_unless_switched_off():
    play = Play().given(0, dice=6).move("roll", 0, faces=[1, "2", 3, 4, 5, 6])
    assert play.state.players[0].roll.faces == ("sword", "sword", "shield", "shield", "bag", "bag")
    with pytest.raises(IllegalMove, match="“1” is not a face"):
        Play(pip_dice=False).move("roll", 0, faces=[1] * 5)


def test_with_one_tray_each_finishes_in_turn_and_the_starter_rotates():
    play = Play(rerolls="in-turn")
    assert play.waiting == {0: ["roll"]}
    assert play.throw(0, "ooooo").waiting == {0: ["reroll", "keep"]}
    assert play.move("keep", 0).waiting == {1: ["roll"]}
    play.throw(1, "ooooo").throw(1, "xxxxx", "reroll")
    assert (play.view["round"], play.waiting) == (2, {1: ["roll"]})


def test_strict_rerolls_are_declared_in_secret_and_bind():
    play = Play(rerolls="strict").throw(0, "xx$$o").throw(1, "ooooo")
    play.move("declare", 0, faces=["bag", "bag"])
    assert play.each("kept") == [None, None]
    assert play.move("keep", 1).waiting == {0: ["reroll"]}
    with pytest.raises(IllegalMove, match="declared to keep 2 swords, 1 shield"):
        play.throw(0, "xxxxx", "reroll")
    assert play.throw(0, "xxxxo", "reroll").view["round"] == 2


def test_only_dice_that_lie_there_can_be_declared():
    play = Play(rerolls="strict").throw(0, "xx$$o").throw(1, "ooooo")
    with pytest.raises(IllegalMove, match="only pick up dice that lie there"):
        play.move("declare", 0, faces=["shield", "shield"])


def test_a_throw_during_the_shop_closes_only_the_throwers_shop():
    play = Play().round("$$$oo", "$$$oo").move("done", 1)
    ana, bo = play.game.expected_rolls(play.state)
    assert (ana.early, ana.closes.as_json()) == (True, {"type": "done", "player": 0})
    assert (bo.early, bo.closes) == (True, None)


def test_fight_keeps_for_those_who_have_not_rerolled():
    play = Play(3).throw(0, "ooooo").throw(1, "ooooo").throw(2, "ooooo").throw(1, "xxxxx", "reroll")
    (tap,) = play.game.shared_taps(play.state)
    assert [(move.type, move.player) for move in tap.moves] == [("keep", 0), ("keep", 2)]


def test_an_override_is_logged_and_can_bring_a_player_back():
    play = Play(3).given(2, life=0).given(2, life=4)
    assert str(play.event("override").text) == "Set by hand for Cy: Life 0 → 4."
    assert list(play.waiting) == [0, 1, 2]


@pytest.mark.parametrize("totals", [{"attack": 5}, {"bank": -1}, {"dice": 0}, {"luck": 1}])
def test_an_impossible_override_is_refused(totals):
    with pytest.raises(IllegalMove):
        Play().given(0, **totals)


def test_rule_data_changes_the_numbers_and_is_checked():
    play = Play(rules={"life": 30, "prices": {"die": 1}}).round("$oooo", "ooooo")
    assert (play.each("life"), play.waiting) == ([30, 30], {0: ["buy", "done"]})
    with pytest.raises(Malformed, match=r"at “prices\.die”: 0 is less than 1"):
        Play(rules={"prices": {"die": 0}})
