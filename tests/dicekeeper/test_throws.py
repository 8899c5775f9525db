from random import Random

from dicekeeper.bench.throws.evenings import Setting, play_an_evening
from dicekeeper.bench.throws.kits import Kit, unseen_artwork


def test_a_short_evening_with_taught_dice_of_unseen_artwork_is_scored_right(library):
    library("test")
    chance = Random(3)
    tally = play_an_evening(Kit.any(unseen_artwork(), chance), Setting(), 12, chance)
    assert (tally.silently_wrong, tally.twice, tally.false_rolls) == (0, 0, 0)
    assert tally.hands_free >= tally.throws - 1 >= 11
