"""Dice laid out in rows, for a picture whose content is known exactly."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from dicekeeper.vision.dice import SYMBOLS, Image
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.practice.cubes import Colour, Cube, Mask, Pose, ink_for


def dice_in_rows(
    faces: Sequence[str],
    side: float = 48,
    size: tuple[int, int] = (640, 360),
    *,
    body: Colour = (235, 240, 240),
    ink: Colour = (25, 25, 25),
    inks: Mapping[str, Mask] | None = None,
    seed: int = 0,
) -> Image:
    """Dice run down each column, and then across. `inks` draws faces that are not built in."""
    chance, (width, height) = Random(seed), size
    built_in = {face: mask for face in (*SYMBOLS, *faces) if (mask := ink_for(face)) is not None}
    picture = felt_table(width, height)
    rows = max(1, math.floor(math.sqrt(len(faces) * height / width)))
    columns = math.ceil(len(faces) / rows)
    for number, face in enumerate(faces):
        cube = Cube((face, *SYMBOLS, *SYMBOLS[:2]), {**built_in, **(inks or {})}, body, ink, side)
        across, down = (number // rows + 0.5) / columns, (number % rows + 0.5) / rows
        pose = Pose(across * width, down * height, cube.showing(face, chance.uniform(0, math.tau)))
        cube.shadow(pose).lay_on(picture)
        cube.drawn(pose, (0.4 * (across - 0.5), 0.4 * (down - 0.7))).lay_on(picture)
    return picture
