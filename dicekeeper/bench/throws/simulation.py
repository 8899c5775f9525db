"""People play under a webcam, and do all that people do during and between throws."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from dicekeeper.bench.throws.kits import HEIGHT, WIDTH, Kit
from dicekeeper.bench.throws.players import Players, Thrown, TrueDie
from dicekeeper.bench.throws.webcam import Mount, Webcam
from dicekeeper.vision.dice import Box
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.practice import Piece, Tabletop
from dicekeeper.vision.settling import Pose

DICE = 5
DROPPED = 0.04
SHORTEST_WAIT, LONGEST_WAIT = 0.4, 3.0
"""Seconds after all is at rest. People wait the longer one for a throw to be noticed."""
RESTING_HAND, LATE_DIE, AT_THE_EDGE, OVER_THE_EDGE = 0.1, 0.06, 0.03, 0.003
"""Shares of all throws."""
EARLY_TAP, RESTART = 0.3, 0.04
"""Shares of the taps on "Fight!", and of the pauses. Half of all questions see a restart too."""

HALVES = (Box(0, 0, WIDTH / 2, HEIGHT), Box(WIDTH / 2, 0, WIDTH, HEIGHT))
MIDDLE = Box(0.15 * WIDTH, 0, 0.85 * WIDTH, HEIGHT)
STOCK = Box(0.35 * WIDTH, 0, 0.65 * WIDTH, 0.3 * HEIGHT)


class Setting(NamedTuple):
    free_roll: bool = False
    mount: Mount = Mount.FIXED
    rate: int = 15
    tilt: int = 0
    """Beyond the dozen degrees that the drawn camera always leans."""
    rough: bool = True
    """With late dice, dice at the edge, taps in mid-throw and restarts."""

    @property
    def words(self) -> list[str]:
        game = "free roll" if self.free_roll else "duel"
        return [game, self.mount, f"{self.rate} frames a second", *["tilted"] * bool(self.tilt)]


class Simulation:
    """Each of its methods plans what the hands do, films it, and lets the players answer."""

    def __init__(self, kit: Kit, setting: Setting, players: Players, chance: Random) -> None:
        self._players, self._chance, self._side = players, chance, kit.side
        self._table = Tabletop(kit.cloth, kit.side, chance)
        self._table.tilt, self._rate, self._rough = setting.tilt, setting.rate, setting.rough
        self._webcam = Webcam(chance, setting.mount)
        self._poses: dict[float, Pose] = {}
        self._time = 0.0
        self._zones = (MIDDLE,) if setting.free_roll else HALVES
        cubes = [kit.pips] if setting.free_roll else kit.cubes
        self._dice = [[Piece(cube) for _ in range(DICE)] for cube in cubes]
        self._stock = [] if setting.free_roll else [Piece(kit.stock) for _ in range(3)]
        for piece in self._stock:
            piece.face = chance.choice(piece.cube.faces)
            self._table.lay(piece, STOCK, 0)
        self._watch({})

    def play_a_round(self) -> None:
        chance, players = self._chance, self._players
        self._throw(dict(enumerate(self._dice)))
        self._between_throws([self._sort, self._sort, self._rest_a_hand, self._bump])
        again = {
            player: chance.sample(dice, chance.randint(1, len(dice)))
            for player, dice in enumerate(self._dice)
            if chance.random() < 0.8
        }
        self._throw(again, early_tap=self._happens(EARLY_TAP))
        if any(tap.name == "fight" for tap in players.game.game.shared_taps(players.game.state)):
            players.table.tap(players.game.id, "fight")
        for player in range(len(self._dice)):
            players.buy(player, "attack")
        self._between_throws([self._buy_a_die, self._gather, self._sort, self._bump])

    def put_bought_dice_away(self) -> None:
        for player, dice in enumerate(self._dice):
            if bought := dice[DICE:]:
                reach = self._table.reach(HALVES[player], player, self._time)
                self._table.pick_up(reach, bought)
                self._table.withdraw(reach)
                del dice[DICE:]
        self._watch({})

    def roll_freely(self) -> None:
        """Any number of dice, among those that still lie there."""
        self._throw({0: self._chance.sample(self._dice[0], self._chance.randint(1, DICE))})
        self._between_throws([self._sort, self._rest_a_hand, self._bump, self._gather], 0.3)

    def _throw(self, dice: Mapping[int, list[Piece]], *, early_tap: bool = False) -> None:
        chance, table = self._chance, self._table
        for player, pieces in dice.items():
            zone = self._zones[player]
            for piece in pieces:
                piece.face = chance.choice(piece.cube.faces)
            reach = table.reach(zone, player, self._time + chance.uniform(0, 0.5))
            released, start = table.wind_up(reach, pieces, zone)
            late = chance.uniform(0.2, 0.5) * (len(pieces) > 1 and self._happens(LATE_DIE))
            for number, piece in enumerate(pieces):
                spot = table.room_for(piece, zone) if number else self._any_spot(piece, zone)
                piece.tumble(released + late * (piece is pieces[-1]), start, spot, chance)
            if chance.random() < RESTING_HAND:
                reach.go(start, chance.uniform(1, 2))
            table.withdraw(reach)
        if dice:
            whole = dice if len(self._zones) == 1 else {each: self._dice[each] for each in dice}
            self._watch(whole, early_tap=early_tap)

    def _happens(self, share: float) -> bool:
        return self._rough and self._chance.random() < share

    def _any_spot(self, piece: Piece, zone: Box) -> tuple[float, float]:
        x, y = self._table.room_for(piece, zone)
        if self._happens(OVER_THE_EDGE):
            return x, -1.5 * self._side
        edge = self._chance.uniform(0.4, 1) * self._side
        crowded = any(p.place and abs(p.place.x - x) < 1.4 * self._side for p in self._stock)
        return x, edge if self._happens(AT_THE_EDGE) and not crowded else y

    def _between_throws(self, habits: Sequence[Callable[[int], None]], share: float = 0.6) -> None:
        if self._happens(RESTART):
            self._players.restart()
            self._watch({})
        if self._chance.random() < share:
            self._chance.choice(habits)(self._chance.randrange(len(self._zones)))
            self._watch({})

    def _lying(self, player: int) -> list[Piece]:
        return [piece for piece in self._dice[player] if piece.place]

    def _sort(self, player: int) -> None:
        zone, dice = self._zones[player], self._lying(player)
        reach = self._table.reach(zone, player, self._time)
        for piece in self._chance.sample(dice, self._chance.randint(1, min(3, len(dice)))):
            self._table.push(reach, piece, self._table.room_for(piece, zone))
        self._table.withdraw(reach)

    def _rest_a_hand(self, player: int) -> None:
        reach = self._table.reach(self._zones[player], player, self._time)
        place = self._chance.choice(self._lying(player)).place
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
        zone = self._zones[player]
        reach, (x, y) = self._table.reach(zone, player, self._time), zone.centre
        self._table.heap(reach, self._dice[player], (x, 1.5 * y))

    def _buy_a_die(self, player: int) -> None:
        if not (self._stock and self._players.buy(player, "die")):
            return
        piece, reach = self._stock.pop(), self._table.reach(HALVES[player], player, self._time)
        self._dice[player].append(piece)
        self._table.push(reach, piece, self._table.room_for(piece, HALVES[player]))
        self._table.withdraw(reach)

    def _watch(self, thrown: Mapping[int, Sequence[Piece]], *, early_tap: bool = False) -> None:
        players, calm = self._players, max(self._time, self._table.calm_from)
        landed = max((piece.rests_at for dice in thrown.values() for piece in dice), default=0)
        players.begin()
        self._poses.clear()
        while self._time < calm + LONGEST_WAIT:
            if early_tap and self._time >= landed - 0.1:
                early_tap = not self._tap_fight()
            asked = {question.proposal.player for question in players.session.questions}
            heard = players.have_heard_about([each for each in thrown if each not in asked])
            busy = players.session.is_busy((0, 1))
            if heard and not busy and self._time > calm + SHORTEST_WAIT + bool(asked):
                break
            self._film()
        truth = self._truth(thrown)
        if players.session.questions and self._happens(0.5):
            players.restart()
            self._film_a_second()
        mistakes, questions = players.tally.wrong_answers, players.answer(truth)
        if players.tally.wrong_answers > mistakes:
            self._film_a_second()
            players.undo_and_answer_again(self._truth(thrown))
        if not players.compare_with(truth, questions):
            players.enter_by_hand(truth)

    def _film_a_second(self) -> None:
        for _ in range(self._rate):
            self._film()

    def _film(self) -> None:
        self._time += (2 if self._chance.random() < DROPPED else 1) / self._rate
        picture = self._webcam.film(self._table.picture(self._time), self._time)
        self._poses[self._time] = self._webcam.pose
        self._players.see(Frame(picture, self._time))

    def _tap_fight(self) -> bool:
        """As the route does it. False while the tap waits."""
        session, game = self._players.session, self._players.game
        if session.holds_up_a_tap((0, 1)):
            return False
        if not session.pressing_questions and any(ask.again for ask in session.asks):
            self._players.table.tap(game.id, "fight")
        return True

    def _truth(self, thrown: Mapping[int, Sequence[Piece]]) -> Thrown:
        """Where the dice lie in the picture that each player's question shows."""
        shown = {q.proposal.player: q.proposal.throw.frame for q in self._players.session.questions}
        poses = {player: self._poses.get(frame.time) for player, frame in shown.items()}
        return {
            player: [
                TrueDie(piece.face, (poses.get(player) or self._webcam.pose).point(piece.place[:2]))
                for piece in dice
                if piece.place
            ]
            for player, dice in thrown.items()
        }
