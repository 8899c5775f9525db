"""Seeded games of Dungeon Dice, played with random legal moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from time import process_time
from typing import Any, TypeVar

from dicekeeper.bench.figure import Figure
from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.fight import abilities, encounter, offers
from dicekeeper.engine.dungeon_dice.flow import setup
from dicekeeper.engine.dungeon_dice.game import DungeonDice
from dicekeeper.engine.dungeon_dice.items import bags, deals, gear
from dicekeeper.engine.dungeon_dice.options import Dice, HouseRules
from dicekeeper.engine.dungeon_dice.packs.built_in import BUILT_IN
from dicekeeper.engine.dungeon_dice.packs.pack import Pack
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import State
from dicekeeper.engine.dungeon_dice.tasks import Describe, DrawDie, Share
from dicekeeper.engine.dungeon_dice.terms import ABILITIES_OF, Bag, Reward, Sort, Trophy
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.moves import Move
from dicekeeper.engine.refusals import Refusal
from dicekeeper.engine.text import Text

T = TypeVar("T")

LONG = True
GAMES = 1000
MOST_MOVES = 20_000
WEIGHTS = {"search": 12, "fight": 12, "roll": 4, "draw": 12, "use": 3, "ask": 4, "accept": 2}
"""Toward fighting. Any other move weighs 1."""


def measure() -> Iterator[Figure]:
    won = dead_ends = miscounts = moves = 0
    began = process_time()
    for seed in range(GAMES):
        chance = Random(seed)
        game = random_table(chance)
        whole, state = census(game.start()), game.start()
        try:
            for _, outcome in random_game(game, chance):
                state, moves = outcome.state, moves + 1
                miscounts += census(state) != whole
        except (Refusal, IndexError):
            dead_ends += 1
        won += state.winners is not None
    yield Figure("Random games that reach a winner", 100 * won / GAMES, "%", at_least=99)
    yield Figure("Dead ends", dead_ends, "games", at_most=0)
    yield Figure("Moves after which a die was made or lost", miscounts, "moves", at_most=0)
    yield Figure("Mean length of a game", moves / GAMES, "moves")
    yield Figure(
        "Choosing, making and checking a move", (process_time() - began) / moves * 1e3, "ms"
    )


def census(state: State) -> Counter[str]:
    """Every die, wherever it is."""
    held = (die for hero in state.players for die in hero.dice)
    trophies = (prize.die for hero in state.players for prize in hero.trophies)
    return Counter((*state.bags, *state.out, *held, *trophies))


def random_table(chance: Random, dice: Dice = Dice.PRACTICE) -> DungeonDice:
    chosen: dict[str, object] = {
        name: chance.choice(list(option.choices)) if option.choices else chance.random() < 0.5
        for name, option, _ in HouseRules.described()
    }
    chosen |= {"dice": dice, "assistants": chance.choice((1, 1, 2, 4))}
    players = [f"P{seat}" for seat in range(chance.choice(DungeonDice.player_counts))]
    pack = Pack.parse(BUILT_IN[dice], Text("The pack"))
    return DungeonDice(players, HouseRules.model_validate(chosen), pack)


def random_game(game: DungeonDice, chance: Random) -> Iterator[tuple[Move, Outcome[State]]]:
    """A refusal, or a game that waits for nobody, is a dead end and raises."""
    state = game.start()
    for _ in range(MOST_MOVES):
        move = random_move(game, state, chance)
        outcome = game.apply(state, move)
        yield move, outcome
        if (state := outcome.state).winners is not None:
            return


def random_move(game: DungeonDice, state: State, chance: Random) -> Move:
    asked = chance.choice(game.waiting(state))
    (kind,) = chance.choices(asked.moves, [WEIGHTS.get(move, 1) for move in asked.moves])
    play, seat = game.play(state), asked.player
    if kind == "roll":
        (expected,) = game.expected_rolls(state)
        return game.roll_move(state, expected, expected.thrown(chance))
    if kind == "use":
        return abilities.as_move(seat, chance.choice(offers.offers(play, seat)))
    if kind == "trade" and not deals.tradeable(play, seat):
        return random_move(game, state, chance)
    return game.parse_move({"type": kind, "player": seat, **_details(play, seat, kind, chance)})


def _details(play: Play, seat: int, kind: str, chance: Random) -> dict[str, Any]:
    match kind, play.task:
        case "search", _:
            return {"die": chance.choice(bags.candidates(play, DrawDie(seat, Bag.MONSTER)))}
        case "draw", DrawDie() as draw:
            return {"die": chance.choice(bags.candidates(play, draw))}
        case "learn", Describe() as question:
            return _description(play, question, chance)
        case "mulligan", _:
            return {"dice": _some(setup.starting_equipment(play, seat), chance, 0.5)}
        case "equip", _:
            return {"dice": _outfit(play, seat, chance)}
        case "class", _:
            dice = heroes.class_dice(play, seat)
            return {
                "die": chance.choice([d for d in dice if not gear.class_obstacle(play, seat, d)])
            }
        case "trade" | "ask", _:
            return _proposal(play, seat, kind, chance)
    return {}


def _proposal(play: Play, seat: int, kind: str, chance: Random) -> dict[str, Any]:
    partner = chance.choice(encounter.recruits(play) if kind == "ask" else play.clockwise(seat)[1:])
    own = deals.tradeable(play, seat)
    terms = {"hero": partner, "take": _some(deals.tradeable(play, partner), chance, 0.15)}
    if kind == "trade":
        return {**terms, "give": [chance.choice(own)]}
    promised = {share for deal in play.fight.deals for share in deal.shares}
    shares = _some([share for share in Share if share not in promised], chance, 0.3)
    return {**terms, "give": _some(own, chance, 0.15), "shares": shares}


def _outfit(play: Play, seat: int, chance: Random) -> list[str]:
    owned = gear.owned_gear(play, seat)
    outfit: list[str] = []
    for die in chance.sample(owned, len(owned)):
        if not gear.overload(play, [*outfit, die]):
            outfit.append(die)
    return outfit


def _description(play: Play, question: Describe, chance: Random) -> dict[str, Any]:
    kind = play.kind(question.die)
    symbols = [*kind.abilities, *_some(ABILITIES_OF[kind.sort], chance, 0.06)]
    if kind.sort is Sort.MONSTER:
        trophy = chance.choice((*Trophy, *[None] * 12))
        return {"abilities": symbols, "reward": chance.choice(list(Reward)), "trophy": trophy}
    return {"abilities": symbols}


def _some(items: Sequence[T], chance: Random, share: float) -> list[T]:
    return [item for item in items if chance.random() < share]
