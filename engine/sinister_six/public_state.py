"""The state as scripts see it."""

from dataclasses import asdict
from typing import Any

from dicekeeper.engine.sinister_six.options import Match
from dicekeeper.engine.sinister_six.rules import effects, ending
from dicekeeper.engine.sinister_six.rules.prices import Offer, offers
from dicekeeper.engine.sinister_six.sheet import LEVELS, Ability
from dicekeeper.engine.sinister_six.state import Phase, State
from dicekeeper.engine.sinister_six.words import TRACKS


def describe(match: Match, state: State) -> dict[str, Any]:
    tracks = {name: getattr(state, name) for name in TRACKS}
    hero = {
        **{name: track.available for name, track in tracks.items()},
        "city": state.city,
        **{ability.value: state.level_of(ability) for ability in Ability},
        "tracks": {name: asdict(track) for name, track in tracks.items()},
    }
    on_offer = offers(match, state).values() if state.phase is Phase.ACTIONS else ()
    return {
        "round": state.round,
        "phase": state.phase.value,
        "sheet": match.sheet.name,
        "players": [hero],
        "pair": list(state.pair),
        "hero_dice": list(state.hero_dice),
        "dice": asdict(state.budgets) if state.budgets else None,
        "villains": [
            {
                "number": villain.number,
                "name": villain.name,
                "level": foe.level,
                "dice": state.villain_dice.count(villain.number),
                "boxes": [foe.mark(level).value for level in LEVELS],
            }
            for villain, foe in zip(match.sheet.villains, state.villains, strict=True)
        ],
        "actions": [_action(offer) for offer in on_offer],
        "siege": len(effects.siege_impacts(match, state)),
        "boxes_left": ending.boxes_left(match, state),
        "ending": state.ending and state.ending.value,
    }


def _action(offer: Offer) -> dict[str, Any]:
    return {
        "move": offer.move.as_json(),
        "die": offer.price.die,
        "points": offer.price.points,
        "affordable": not offer.obstacle,
    }
