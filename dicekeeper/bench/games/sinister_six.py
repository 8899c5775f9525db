"""How hard the practice sheet is, for a sensible automatic player and a random one."""

from collections import deque
from collections.abc import Iterator
from statistics import median

from dicekeeper.bench.figure import Figure
from dicekeeper.engine.sinister_six import autoplay
from dicekeeper.engine.sinister_six.game import SinisterSix
from dicekeeper.engine.sinister_six.options import HouseRules
from dicekeeper.engine.sinister_six.sheet import Sheet
from dicekeeper.engine.sinister_six.sheet_files import PRACTICE_SHEET
from dicekeeper.engine.sinister_six.state import Ending, State

# The sheet was tuned on seeds below 1,000.
SEEDS = range(1000, 2000)


def measure() -> Iterator[Figure]:
    full = _endings(autoplay.sensibly, short_game=False)
    yield Figure("Sinister 6: sensible player wins", _won(full), "%", at_least=30, at_most=60)
    yield Figure("Sinister 6: length of a win", _rounds(full), "rounds")
    careless = _endings(autoplay.at_random, short_game=False)
    yield Figure("Sinister 6: random player wins", _won(careless), "%", at_most=1)
    short = _endings(autoplay.sensibly, short_game=True)
    yield Figure("Sinister 6, short game: sensible player wins", _won(short), "%")
    yield Figure("Sinister 6, short game: length of a win", _rounds(short), "rounds")
    careless = _endings(autoplay.at_random, short_game=True)
    yield Figure("Sinister 6, short game: random player wins", _won(careless), "%")


def _endings(player: autoplay.Player, *, short_game: bool) -> list[State]:
    options, sheet = HouseRules(short_game=short_game), Sheet.model_validate(PRACTICE_SHEET)
    game = SinisterSix(("Hero",), options, sheet)
    last_moves = (deque(autoplay.play(game, player, seed), maxlen=1).pop() for seed in SEEDS)
    return [outcome.state for _, outcome in last_moves]


def _won(endings: list[State]) -> float:
    return 100 * sum(state.ending is Ending.WON for state in endings) / len(endings)


def _rounds(endings: list[State]) -> float:
    return median(state.round for state in endings if state.ending is Ending.WON)
