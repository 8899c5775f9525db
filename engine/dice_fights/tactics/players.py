"""Ways of making the three choices of a round: what to keep, whom to attack and what to buy."""

from random import Random
from typing import Protocol

from engine.dice_fights import shop
from engine.dice_fights.rules import Match
from engine.dice_fights.state import Face, Item, Roll, State


class Player(Protocol):
    def keeps(self, match: Match, state: State, seat: int) -> Roll: ...

    def targets(self, match: Match, state: State, seat: int) -> int: ...

    def buys(self, match: Match, state: State, seat: int) -> Item | None: ...


class Careless:
    """Makes every choice at random."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance

    def keeps(self, match: Match, state: State, seat: int) -> Roll:
        roll, toss = state.players[seat].roll or Roll(()), self._chance.random
        faces = tuple(face for face in roll.faces if toss() < 0.5)
        return Roll(faces, roll.box if toss() < 0.5 else None)

    def targets(self, match: Match, state: State, seat: int) -> int:
        return self._chance.choice(opponents(state, seat))

    def buys(self, match: Match, state: State, seat: int) -> Item | None:
        return self._chance.choice([None, *affordable(match, state, seat)])


class Greedy:
    """Keeps the faces that it likes, attacks the weakest, and spends all on the dearest items."""

    def __init__(self, *liked: Face) -> None:
        self._liked = liked

    def keeps(self, match: Match, state: State, seat: int) -> Roll:
        roll = state.players[seat].roll or Roll(())
        faces = tuple(face for face in roll.faces if face in self._liked)
        return Roll(faces, roll.box if roll.box in self._liked else None)

    def targets(self, match: Match, state: State, seat: int) -> int:
        return min(opponents(state, seat), key=lambda other: state.players[other].life)

    def buys(self, match: Match, state: State, seat: int) -> Item | None:
        return max(affordable(match, state, seat), key=match.price, default=None)


def opponents(state: State, seat: int) -> list[int]:
    return [other for other in state.standing if other != seat]


def affordable(match: Match, state: State, seat: int) -> list[Item]:
    return [offer.item for offer in shop.offers(match, state, seat) if offer.obstacle is None]
