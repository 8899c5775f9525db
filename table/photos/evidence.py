"""A roll as a camera saw it, and the cropped picture that is stored with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from secrets import token_hex

from dicekeeper.engine.rolls import ExpectedRoll, Rolled
from dicekeeper.table.dice_sets.labels import notes_on
from dicekeeper.table.game.steps import Evidence
from dicekeeper.vision.dice import Box, Die, Image
from dicekeeper.vision.pictures import encode_jpeg, shrunk

LONGEST_SIDE = 1280
MARGIN_IN_DICE = 1.0
LARGE = 1.5
"""A large die, such as the game box, is at least this many times the size of the others."""


@dataclass(frozen=True)
class SeenRoll:
    image: Image
    dice: tuple[Die, ...]
    """As the reader gave them, in the order of the roll. Dice that were entered by hand come
    last in the roll, and are left out here."""

    def in_order(self, order: Sequence[int]) -> list[Die | None]:
        """`order` gives, for each die of the logged roll, its place in the roll as it was given."""
        return [self.dice[place] if place < len(self.dice) else None for place in order]

    def as_evidence(self, expected: ExpectedRoll, dice: Sequence[Rolled]) -> tuple[Evidence, bytes]:
        """`dice` are the faces that are played."""
        left, top, right, bottom = self._around_the_dice()
        picture = shrunk(self.image[top:bottom, left:right], LONGEST_SIDE)
        height, width = picture.shape[:2]
        scale = width / (right - left)

        def moved(box: Box) -> tuple[int, int, int, int]:
            return (
                round((box.left - left) * scale),
                round((box.top - top) * scale),
                round((box.right - left) * scale),
                round((box.bottom - top) * scale),
            )

        order = expected.order(dice)
        seen = self.in_order(order)
        evidence = Evidence(
            f"{token_hex(8)}.jpg",
            (width, height),
            boxes=tuple(moved(die.box) if die else None for die in seen),
            faces=tuple(die.face if die else "" for die in seen),
            notes=notes_on(expected, seen, [dice[place] for place in order]),
        )
        return evidence, encode_jpeg(picture)

    def _around_the_dice(self) -> tuple[int, int, int, int]:
        height, width = self.image.shape[:2]
        if not self.dice:
            return 0, 0, width, height
        margin = MARGIN_IN_DICE * max(die.box.size for die in self.dice)
        lefts, tops, rights, bottoms = zip(*(die.box for die in self.dice), strict=True)
        return (
            max(0, round(min(lefts) - margin)),
            max(0, round(min(tops) - margin)),
            min(width, round(max(rights) + margin)),
            min(height, round(max(bottoms) + margin)),
        )
