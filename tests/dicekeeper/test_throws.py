from dicekeeper.bench import throws
from dicekeeper.bench.throws.kits import unseen_artwork


def test_a_short_game_with_taught_dice_of_unseen_artwork_is_scored_right(library):
    library("test")
    tally = throws.play(unseen_artwork(), seed=0, throws=10)
    assert (tally.silently_wrong, tally.twice, tally.false_rolls) == (0, 0, 0)
    assert tally.hands_free >= tally.throws - 1 >= 9
