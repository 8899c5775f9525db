"""One verdict from several readings of a die that has not moved."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from vision.dice import Die, Guess


def agreed(readings: Sequence[Die | None]) -> Die | None:
    """None if most frames saw no die. Sure only if most were sure, and none saw another face."""
    dice = [die for die in readings if die is not None]
    if 2 * len(dice) <= len(readings):
        return None
    chances: defaultdict[str, float] = defaultdict(float)
    for die in dice:
        for face, chance in die.guesses or (Guess(die.face, die.confidence),):
            chances[face] += chance / len(dice)
    face = max((die.face for die in dice), key=chances.__getitem__)
    others = sorted(chances.keys() - {face}, key=lambda other: (-chances[other], other))
    in_favour = [die for die in dice if die.face == face]
    return replace(
        in_favour[-1],
        kind=Counter(die.kind for die in in_favour).most_common(1)[0][0],
        colour=Counter(die.colour for die in dice).most_common(1)[0][0],
        confidence=min(1.0, chances[face]),
        sure=len(in_favour) == len(dice) and 2 * sum(die.sure for die in dice) > len(readings),
        guesses=tuple(Guess(each, chances[each]) for each in (face, *others)),
    )
