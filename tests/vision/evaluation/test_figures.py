from dicekeeper.vision.dice import Box, Die
from dicekeeper.vision.evaluation.figures import Figures, matched
from dicekeeper.vision.evaluation.labels import TrueDie


def at(x):
    return Box(x, 0, x + 40, 40)


def read(x, face, sure=True, kind="d6"):
    return Die(at(x), kind, face, "white", 0.99 if sure else 0.6, sure)


def test_each_figure_counts_what_its_definition_says():
    truths = [
        TrueDie(at(0), "d6", "1"),
        TrueDie(at(100), "d6", "2"),
        TrueDie(at(200), "d6", "3"),
        TrueDie(at(300), "d6", "4"),
        TrueDie(at(400), "d8", None),
    ]
    readings = [read(5, "1"), read(100, "5"), read(200, "3", False), read(400, "7"), read(900, "6")]
    flawless = matched(truths[:1], readings[:1])
    assert Figures.of([matched(truths, readings), flawless]) == Figures(
        found=(5, 6),
        phantom=(1, 6),
        right=(3, 5),
        kind=(4, 6),
        exact=(1, 2),
        sure=(3, 5),
        silent=(2, 4),
    )


def test_without_boxes_dice_are_matched_by_face():
    truths = [TrueDie(None, "d6", face) for face in "225"]
    figures = Figures.of([matched(truths, [read(0, "5"), read(50, "2"), read(99, "3")])])
    assert (figures.right, figures.phantom, figures.silent) == ((2, 3), (1, 3), (1, 3))


def test_one_reading_cannot_stand_for_two_dice():
    wide = Die(Box(0, 0, 80, 40), "d6", "1", "white", 1, True)
    truths = [TrueDie(at(0), "d6", "1"), TrueDie(at(40), "d6", "1")]
    assert Figures.of([matched(truths, [wide])]).found == (1, 2)


def test_a_die_read_twice_leaves_a_phantom():
    figures = Figures.of([matched([TrueDie(at(0), "d6", "1")], [read(0, "1"), read(9, "1")])])
    assert (figures.found, figures.phantom) == ((1, 1), (1, 1))
