"""How often the strong computer wins a duel of Dice Fights."""

from collections.abc import Iterator
from random import Random

from dicekeeper.bench.figure import Figure
from dicekeeper.engine.dice_fights.game import DiceFights
from dicekeeper.engine.dice_fights.rules import HouseRules, Rules
from dicekeeper.engine.dice_fights.state import Face
from dicekeeper.engine.dice_fights.tactics.opponent import next_move
from dicekeeper.engine.dice_fights.tactics.strategies import (
    GreedyPlayer,
    Player,
    RandomPlayer,
    StrongPlayer,
)

LONG = True
DUELS = 2000


def measure() -> Iterator[Figure]:
    at_random = share_won(StrongPlayer(), RandomPlayer(Random(0)), DUELS)
    yield Figure("Strong computer beats random play", at_random, "%", at_least=85)
    # Of the greedy buyers that we tried, the one that throws for gold is by far the hardest.
    greedily = share_won(StrongPlayer(), GreedyPlayer(Face.BAG), DUELS)
    yield Figure("Strong computer beats a greedy buyer", greedily, "%", at_least=60)


def share_won(player: Player, rival: Player, duels: int) -> float:
    """In percent. A draw is not a win."""
    game = DiceFights(("Player", "Rival"), HouseRules(), Rules())
    return 100 * sum(_wins(game, (player, rival), Random(seed)) for seed in range(duels)) / duels


def _wins(game: DiceFights, players: tuple[Player, Player], chance: Random) -> bool:
    """Whenever both are asked, the first goes first, and so sees less than the rival."""
    state = game.start()
    while waiting := game.waiting(state):
        seat = waiting[0].player
        move = next_move(players[seat], game.match, game.seen_by(state, seat), seat, chance)
        state = game.apply(state, move).state
    return state.winners == (0,)
