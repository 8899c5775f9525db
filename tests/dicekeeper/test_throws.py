from random import Random

from dicekeeper.bench.throws.evening import play_an_evening
from dicekeeper.bench.throws.kits import Kit, unseen_artwork
from dicekeeper.bench.throws.players import Tally


def test_a_short_evening_with_taught_dice_of_unseen_artwork_is_scored_right(library):
    library("test")
    chance, tally = Random(3), Tally()
    play_an_evening(Kit.any(unseen_artwork(), chance), 12, chance, tally)
    assert (tally.silently_wrong, tally.twice, tally.false_rolls, tally.missed) == (0, 0, 0, 0)
    assert tally.hands_free >= tally.throws - 1 >= 11
