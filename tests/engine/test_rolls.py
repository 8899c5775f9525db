from random import Random

import pytest

from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.rolls import ExpectedRoll, Handful, Rolled, numbered
from dicekeeper.engine.text import Text

TWO_D6_AND_A_D20 = ExpectedRoll(
    0, "roll", (Handful(2), Handful(1, "d20", numbered(20))), Text("Roll")
)


def test_dice_are_sorted_into_their_handfuls_and_keep_their_order_within_each():
    dice = [Rolled("17", "d20"), Rolled("5"), Rolled("2")]
    assert [die.face for die in TWO_D6_AND_A_D20.checked(dice)] == ["5", "2", "17"]
    assert TWO_D6_AND_A_D20.order(dice) == (1, 2, 0)


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ([Rolled("1")], "needs 3 dice, not 1"),
        ([Rolled("1")] * 3, "needs 2d6, 1d20"),
        ([Rolled("1"), Rolled("7"), Rolled("7", "d20")], "“7” is not a face"),
    ],
)
def test_other_dice_are_refused(dice, why):
    with pytest.raises(IllegalMove, match=why):
        TWO_D6_AND_A_D20.checked(dice)


def test_a_throw_on_screen_reaches_every_face_and_leaves_kept_dice():
    chance = Random(1)
    throws = [TWO_D6_AND_A_D20.thrown(chance, [Rolled("4")]) for _ in range(200)]
    faces = [{die.face for die in place} for place in zip(*throws, strict=True)]
    assert faces == [{"4"}, set(numbered(6)), set(numbered(20))]
