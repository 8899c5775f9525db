import pytest

from vision.dice import Box, Die
from vision.settling.agreement import agreed


def readings(words):
    return [
        None if word == "-" else Die(Box(0, 0, 9, 9), "d6", word[0], "red", 0.9, "?" not in word)
        for word in words.split()
    ]


@pytest.mark.parametrize(
    ("seen", "face", "sure"),
    [
        ("3 3 3", "3", True),
        ("3 3? 3", "3", True),
        ("3? 3? 3", "3", False),
        ("3 3 3 3 5?", "3", False),
        ("3 - 3", "3", True),
    ],
)
def test_a_die_is_sure_only_if_its_frames_agree(seen, face, sure):
    verdict = agreed(readings(seen))
    assert (verdict.face, verdict.sure) == (face, sure)


def test_what_most_frames_take_for_no_die_is_none():
    assert agreed(readings("- 3 -")) is None
