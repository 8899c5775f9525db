from random import Random

from dicekeeper.bench.throws.evening import play_an_evening
from dicekeeper.bench.throws.kits import Kit
from dicekeeper.bench.throws.players import Tally
from vision.dice import SYMBOLS
from vision.practice import ink_for


def test_a_short_evening_with_taught_dice_is_scored_right():
    """The benchmark's run, with our own artwork so that nothing is fetched."""
    chance, tally = Random(3), Tally()
    kit = Kit.any({face: [ink_for(face)] for face in SYMBOLS}, chance)
    play_an_evening(kit, 9, chance, tally)
    assert (tally.silently_wrong, tally.twice, tally.false_rolls, tally.missed) == (0, 0, 0, 0)
    assert tally.hands_free >= tally.throws - 1 >= 8
