"""Phase 2: all point at a target, and every attack lands at the same moment."""

from collections.abc import Sequence
from dataclasses import replace

from dicekeeper.engine.data import quoted
from dicekeeper.engine.dice_fights.moves import Target
from dicekeeper.engine.dice_fights.rules import Match
from dicekeeper.engine.dice_fights.state import Face, Roll, State, Tally
from dicekeeper.engine.dice_fights.words import working
from dicekeeper.engine.events import DAMAGE, Event
from dicekeeper.engine.game import Outcome
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.text import Text


def aim(match: Match, state: State, move: Target) -> Outcome[State]:
    name = match.names[move.player]
    opponents = [seat for seat in state.standing if seat != move.player]
    if move.target not in opponents:
        raise IllegalMove(
            Text(
                "{name} cannot attack player {target}. Choose one of: {opponents}.",
                name=name,
                target=quoted(move.target),
                opponents=tuple(f"{seat} ({match.names[seat]})" for seat in opponents),
            )
        )
    fighter = replace(state.players[move.player], target=move.target, ready=True)
    event = Event("secret", Text("{name} has chosen a target.", name=name), move.player)
    return Outcome(state.with_fighter(move.player, fighter), (event,))


def damage_taken(attacks: Sequence[int], defense: int, *, defend_each: bool) -> int:
    """Shields count once against all attacks together, unless the table rules otherwise (DF-10)."""
    if defend_each:
        return sum(max(0, attack - defense) for attack in attacks)
    return max(0, sum(attacks) - defense)


def attackers_of(state: State, defender: int) -> list[int]:
    return [seat for seat in state.standing if _target_of(state, seat) == defender]


def fight(match: Match, state: State) -> Outcome[State]:
    """Works from the state before any blow, so a player who falls still strikes (DF-13)."""
    after, events = state, []
    for seat in state.standing:
        fighter, tally = state.players[seat], tally_of(match, state, seat)
        hurt = replace(fighter, life=fighter.life - tally.damage, last_fight=tally)
        after = after.with_fighter(seat, replace(hurt, target=tally.target))
        if attackers_of(state, seat):
            events.append(_attack_on(match, state, seat, tally))
    return Outcome(after, tuple(events))


def tally_of(match: Match, state: State, seat: int) -> Tally:
    fighter = state.players[seat]
    attack, defense, income = (match.strength(fighter, face) for face in Face)
    damage = damage_taken(
        _attacks_on(match, state, seat), defense, defend_each=match.options.defend_each
    )
    return Tally(fighter.roll or Roll(()), _target_of(state, seat), attack, defense, damage, income)


def _target_of(state: State, seat: int) -> int:
    """With two left there is nothing to choose (DF-15)."""
    chosen = state.players[seat].target
    return next(other for other in state.standing if other != seat) if chosen is None else chosen


def _attacks_on(match: Match, state: State, seat: int) -> list[int]:
    return [match.strength(state.players[each], Face.SWORD) for each in attackers_of(state, seat)]


def _attack_on(match: Match, state: State, seat: int, tally: Tally) -> Event:
    attackers, attacks = attackers_of(state, seat), _attacks_on(match, state, seat)
    swords = [working(match, state.players[each], Face.SWORD) for each in attackers]
    names = [match.names[each] for each in attackers]
    name, life = match.names[seat], state.players[seat].life - tally.damage
    if len(attackers) == 1:
        attack = Text(
            "{attacker} attacks {name}: {swords}", attacker=names[0], name=name, swords=swords[0]
        )
    else:
        each = tuple(
            Text("{attacker} ({swords})", attacker=attacker, swords=sum_)
            for attacker, sum_ in zip(names, swords, strict=True)
        )
        attack = Text(
            "{attackers} attack {name}: {total} in all",
            attackers=each,
            name=name,
            total=sum(attacks),
        )
    blocked = sum(attacks) - tally.damage
    text = Text(
        "{attack}, {blocked} blocked, {damage} damage. {name} has {life} life.",
        attack=attack,
        blocked=blocked,
        damage=tally.damage,
        name=name,
        life=life,
    )
    otherwise = damage_taken(attacks, tally.defense, defend_each=not match.options.defend_each)
    return Event(
        DAMAGE if tally.damage else "blocked",
        text,
        seat,
        figures={"amount": tally.damage, "attack": sum(attacks), "blocked": blocked, "life": life},
        ruling="DF-10" if otherwise != tally.damage else None,
    )
