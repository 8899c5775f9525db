"""One household's dice and table, and the lesson that they give Dicekeeper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from dicekeeper.bench.live.clips import PIPS
from dicekeeper.bench.throws.webcam import Webcam
from dicekeeper.vision.dice import SYMBOLS, Box, Image
from dicekeeper.vision.practice import Cube, Piece, Tabletop, ink_for
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.practice.cubes import Colour, Mask
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.teaching import DiceSet
from dicekeeper.vision.teaching.example import examples_in

WIDTH, HEIGHT = 800, 448
EXAMPLES_A_FACE = 5

Artwork: TypeAlias = Mapping[str, Sequence[Mask]]

_DARK, _LIGHT = (34, 30, 30), (238, 240, 240)
_WHITE_STOCK = (232, 238, 240), _DARK
_PLASTICS = (
    ((70, 208, 248), _DARK),
    ((228, 190, 110), _DARK),
    ((120, 210, 130), _DARK),
    ((50, 46, 196), _LIGHT),
    ((170, 84, 36), _LIGHT),
    ((44, 40, 40), _LIGHT),
)
# The last two are the colour of skin, as wooden tables are.
_CLOTHS = (
    (74, 104, 36),
    (112, 70, 44),
    (92, 92, 96),
    (190, 196, 200),
    (92, 136, 184),
    (52, 78, 122),
)


def unseen_artwork() -> Artwork:
    """From the icon sets that training leaves out."""
    from dicekeeper.vision.training.art.library import Library
    from dicekeeper.vision.training.art.tiles import is_plain
    from dicekeeper.vision.training.cache import cache_folder

    library = Library.load("test", cache_folder())
    tiles = {face: library.tiles[library.showing(face)] for face in SYMBOLS}
    return {face: [t[..., 3].copy() for t in tiles[face] if is_plain(t)] for face in SYMBOLS}


@dataclass(frozen=True)
class Kit:
    cloth: Image
    side: float
    cubes: tuple[Cube, Cube]
    """One for each player."""
    stock: Cube
    pips: Cube

    @classmethod
    def any(cls, artwork: Artwork, chance: Random) -> "Kit":
        inks = {face: chance.choice(artwork[face]) for face in SYMBOLS}
        side = chance.randint(32, 37)

        def cube(body: Colour, ink: Colour) -> Cube:
            return Cube(SYMBOLS * 2, inks, body, ink, side)

        first, second = chance.sample(_PLASTICS, 2)
        cloth = felt_table(WIDTH, HEIGHT, chance.choice(_CLOTHS))
        dots = {face: ink for face in PIPS if (ink := ink_for(face)) is not None}
        pips = Cube(PIPS, dots, *chance.choice((*_PLASTICS, _WHITE_STOCK)), side)
        return cls(cloth, side, (cube(*first), cube(*second)), cube(*_WHITE_STOCK), pips)

    def taught(self, chance: Random, tilt: float) -> DiceSet:
        """From one picture for each face, as `dicekeeper teach` would."""
        examples, reader = [], DiceReader()
        for face in SYMBOLS:
            table = Tabletop(self.cloth, self.side, chance)
            table.tilt = tilt
            for number in range(EXAMPLES_A_FACE):
                piece = Piece((*self.cubes, self.stock)[number % 3])
                piece.face = face
                table.lay(piece, Box(0, 0, WIDTH, HEIGHT), 0)
            examples += examples_in(Webcam(chance).film(table.picture(0), 0), face, reader)
        return DiceSet("taught", tuple(examples))
