"""Two people play Dice Fights under a webcam, and do all that people do between throws."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dicekeeper.bench.throws.kits import HEIGHT, WIDTH, Kit
from dicekeeper.bench.throws.players import Players, Tally, Thrown
from dicekeeper.bench.throws.webcam import Webcam
from table.table import Table
from vision.dice import Box, Die, Image
from vision.frames import Frame
from vision.practice import Piece, Tabletop
from vision.reading import DiceReader

FRAME_TIME = 1 / 15
DROPPED = 0.04
SHORTEST_WAIT, LONGEST_WAIT = 0.4, 2.0
"""Seconds after all is at rest. People wait the longer one for a throw to be noticed."""
ZONES = (Box(0, 0, WIDTH / 2, HEIGHT), Box(WIDTH / 2, 0, WIDTH, HEIGHT))
STOCK = Box(0.35 * WIDTH, 0, 0.65 * WIDTH, 0.3 * HEIGHT)


def play_an_evening(
    kit: Kit, throws: int, chance: Random, taught: Tally, untaught: Tally | None = None
) -> None:
    """Both tallies come from the same frames."""
    finds = _SharedFinds()
    readers = [(DiceReader(kit.taught(chance)), taught), (DiceReader(), untaught)]
    with TemporaryDirectory() as folder, ExitStack() as tables:
        games = [
            Players(tables.enter_context(Table(Path(folder, str(n)))), _Frugal(r, finds), tally)
            for n, (r, tally) in enumerate(readers)
            if tally
        ]
        evening, goal = _Evening(kit, games, chance), taught.throws + throws
        while taught.throws < goal:
            evening.play_a_round()


class _Evening:
    def __init__(self, kit: Kit, games: Sequence[Players], chance: Random) -> None:
        self._games, self._chance, self._side = games, chance, kit.side
        self._table, self._webcam = Tabletop(kit.cloth, kit.side, chance), Webcam(chance)
        self._dice = [[Piece(cube) for _ in range(5)] for cube in kit.cubes]
        self._stock = [Piece(kit.stock) for _ in range(4)]
        self._time = 0.0
        for piece in self._stock:
            piece.face = chance.choice(piece.cube.faces)
            self._table.lay(piece, STOCK, 0)
        self._watch({})

    def play_a_round(self) -> None:
        chance = self._chance
        self._throw(dict(enumerate(self._dice)))
        self._fidget([self._sort, self._sort, self._rest_a_hand, self._bump])
        again = {
            player: chance.sample(dice, chance.randint(1, len(dice)))
            for player, dice in enumerate(self._dice)
            if chance.random() < 0.8
        }
        self._throw(again)
        if len(again) < 2:
            for each in self._games:
                each.table.tap(each.game.id, "fight")
        self._fidget([self._buy_a_die, self._gather, self._sort, self._bump])

    def _throw(self, dice: dict[int, list[Piece]]) -> None:
        for player, pieces in dice.items():
            for piece in pieces:
                piece.face = self._chance.choice(piece.cube.faces)
            start = self._time + self._chance.uniform(0, 0.5)
            reach = self._table.reach(ZONES[player], player, start)
            self._table.throw(reach, pieces, ZONES[player])
        if dice:
            self._watch({player: self._dice[player] for player in dice})

    def _fidget(self, habits: Sequence[Callable[[int], None]]) -> None:
        if self._chance.random() < 0.6:
            self._chance.choice(habits)(self._chance.randrange(2))
            self._watch({})

    def _sort(self, player: int) -> None:
        reach = self._table.reach(ZONES[player], player, self._time)
        for piece in self._chance.sample(self._dice[player], self._chance.randint(1, 3)):
            self._table.push(reach, piece, self._table.room_for(piece, ZONES[player]))
        self._table.withdraw(reach)

    def _rest_a_hand(self, player: int) -> None:
        reach = self._table.reach(ZONES[player], player, self._time)
        place = self._chance.choice(self._dice[player]).place
        assert place is not None
        reach.go(place[:2], 0.4)
        reach.go(place[:2], self._chance.uniform(0.5, 2.5))
        self._table.withdraw(reach)

    def _bump(self, _: int) -> None:
        self._webcam.knock()
        for piece in self._table.pieces:
            if place := piece.place:
                x, y = (at + self._chance.gauss(0, 0.12 * self._side) for at in place[:2])
                piece.slide(self._time, 0.2, (x, y), self._chance.gauss(0, 0.15))

    def _gather(self, player: int) -> None:
        """Picks all the dice up, and puts them down again in a heap with any face up."""
        for piece in self._dice[player]:
            piece.face = self._chance.choice(piece.cube.faces)
        reach, (x, y) = self._table.reach(ZONES[player], player, self._time), ZONES[player].centre
        self._table.heap(reach, self._dice[player], (x, 1.5 * y))

    def _buy_a_die(self, player: int) -> None:
        game = self._games[0].game
        if not self._stock or player not in game.waiting or "buy" not in game.waiting[player].moves:
            return
        for each in self._games:
            move = each.game.game.parse_move({"type": "buy", "player": player, "item": "die"})
            each.table.play(each.game.id, move)
        piece, reach = self._stock.pop(), self._table.reach(ZONES[player], player, self._time)
        self._dice[player].append(piece)
        self._table.push(reach, piece, self._table.room_for(piece, ZONES[player]))
        self._table.withdraw(reach)

    def _watch(self, thrown: Thrown) -> None:
        for each in self._games:
            each.begin()
        calm = max(self._time, self._table.calm_from)
        while self._time < calm + LONGEST_WAIT:
            heard = all(each.have_heard_about(thrown) for each in self._games)
            if heard and self._time > calm + SHORTEST_WAIT:
                break
            self._time += FRAME_TIME * (2 if self._chance.random() < DROPPED else 1)
            picture = self._webcam.film(self._table.picture(self._time), self._time)
            for each in self._games:
                each.see(Frame(picture, self._time))
        for each in self._games:
            each.take_stock(thrown)


class _SharedFinds:
    image: Image | None = None
    boxes: list[Box]


class _Frugal:
    """Teaching does not change where dice are found, so two readers search a frame only once."""

    def __init__(self, reader: DiceReader, finds: _SharedFinds) -> None:
        self._reader, self._finds = reader, finds

    def find(self, image: Image) -> list[Box]:
        if self._finds.image is not image:
            self._finds.image, self._finds.boxes = image, self._reader.find(image)
        return self._finds.boxes

    def read_boxes(
        self, image: Image, boxes: Sequence[Box], expected: Collection[str] | None = None
    ) -> list[Die | None]:
        return self._reader.read_boxes(image, boxes, expected)
