"""The computer opponent: turns a strategy's choices into the moves that are awaited."""

from random import Random

from dicekeeper.engine.dice_fights import rounds
from dicekeeper.engine.dice_fights.moves import Buy, Declare, Done, FirstRoll, Keep, Reroll, Target
from dicekeeper.engine.dice_fights.rules import Level, Match
from dicekeeper.engine.dice_fights.state import Face, Roll, State
from dicekeeper.engine.dice_fights.tactics.distributions import Hand
from dicekeeper.engine.dice_fights.tactics.strategies import GreedyPlayer, Player, StrongPlayer
from dicekeeper.engine.moves import Move

PLAYERS: dict[Level, Player] = {
    Level.EASY: GreedyPlayer(Face.SWORD, Face.BAG),
    Level.STRONG: StrongPlayer(),
}


def next_move(player: Player, match: Match, state: State, seat: int, chance: Random) -> Move:
    """For a seat that is being asked. Pass the state as that seat may see it."""
    fighter = state.players[seat]
    asked = next(each.moves for each in rounds.waiting(match, state) if each.player == seat)
    if "buy" in asked:
        item = player.buys(match, state, seat)
        return Buy(player=seat, item=item) if item else Done(player=seat)
    if "target" in asked:
        return Target(player=seat, target=player.targets(match, state, seat))
    if fighter.roll is None:
        roll = _thrown(match, Hand(fighter, Roll(())), chance)
        return FirstRoll(player=seat, faces=roll.faces, box=roll.box)
    hand = Hand(fighter, fighter.kept or player.keeps(match, state, seat))
    if not (hand.thrown or hand.box_thrown):
        return Keep(player=seat)
    if "declare" in asked:
        return Declare(player=seat, faces=hand.picked_up.faces, box=hand.box_thrown)
    roll = _thrown(match, hand, chance)
    return Reroll(player=seat, faces=roll.faces, box=roll.box)


def _thrown(match: Match, hand: Hand, chance: Random) -> Roll:
    fresh = chance.choices(match.rules.die_sides, k=hand.thrown)
    box = chance.choice(match.rules.box_sides) if hand.box_thrown else hand.kept.box
    return Roll((*hand.kept.faces, *fresh), box)
