"""The state as scripts see it."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.fight import abilities, offers, scoring
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import Fight
from dicekeeper.engine.dungeon_dice.terms import Bag, Side


def describe(play: Play) -> dict[str, Any]:
    state = play.state
    left = Counter(play.kind(die).bag for die in state.bags)
    described = {
        "turn": state.turn,
        "phase": state.phase,
        "active": state.active,
        "task": play.task and asdict(play.task),
        "bags": None if play.real_dice else {bag.value: left[bag] for bag in Bag},
        "fight": state.fight and _fight(play, state.fight),
        "last_fight": state.last_fight and _fight(play, state.last_fight),
        "learned": {die: kind.as_json() for die, kind in state.learned},
        "players": [_hero(play, seat) for seat in play.clockwise(0)],
    }
    return {key: _plain(value) for key, value in described.items()}


def _hero(play: Play, seat: int) -> dict[str, Any]:
    hero = play.hero(seat)
    uses = (abilities.as_move(seat, offer) for offer in offers.offers(play, seat))
    return {
        "fame": heroes.fame(play, seat),
        "level": hero.level,
        "wounds": hero.wounds,
        "green_dice": heroes.green_dice(play, seat) - hero.wounds,
        "equipped": hero.equipped,
        "carried": hero.carried,
        "thrown": hero.thrown,
        "locked": hero.locked,
        "trophies": [asdict(prize) for prize in hero.trophies],
        "class": hero.active_class,
        "class_unlocked": heroes.unlocked_class(play, seat) is not None,
        "uses": [move.as_json() for move in dict.fromkeys(uses)],
    }


def _fight(play: Play, fight: Fight) -> dict[str, Any]:
    result = scoring.score(play, fight)
    dice = [
        {
            **{name: getattr(die, name) for name in ("role", "side", "owner", "name", "number")},
            "symbols": die.symbols,
            "potion": die.potion,
            "counts": result.counts.get(slot, 0),
            "removed": "by-hand" if die.removed else result.removed.get(slot),
        }
        for slot, die in enumerate(fight.dice)
    ]
    return {
        **{name: getattr(fight, name) for name in ("monster", "level", "reward", "trophy")},
        "party": fight.party,
        "deals": [asdict(deal) for deal in fight.deals],
        "dice": dice,
        "totals": {side.value: result.total(side) for side in Side},
        "winner": fight.winner,
    }


def _plain(value: object) -> object:
    """Lists for tuples, and words for the game's terms."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, str) else value
