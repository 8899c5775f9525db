"""Each side's total in a roll-off if everyone passed now, with the sum that shows why."""

from dataclasses import dataclass

from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import Fight, FightDie, Role
from dicekeeper.engine.dungeon_dice.terms import Ability, Side
from dicekeeper.engine.dungeon_dice.words import ABILITIES, die_name
from dicekeeper.engine.text import Text, verbatim

_ALIKE = {Ability.STEAL: Ability.TANGLE, Ability.HAMMER: Ability.SHATTER}


@dataclass(frozen=True, slots=True)
class Bonus:
    side: Side
    amount: int
    source: Text


@dataclass(slots=True)
class Score:
    fight: Fight
    counts: dict[int, int]
    """What each die that is still in adds, by its place."""
    removed: dict[int, Ability]
    drained: set[int]
    bonuses: list[Bonus]
    applied: list[Ability]
    """The closing abilities that changed something."""

    def total(self, side: Side) -> int:
        dice = sum(self.counts[slot] for slot in self.slots(side))
        return dice + sum(bonus.amount for bonus in self.bonuses if bonus.side is side)

    def slots(self, side: Side) -> list[int]:
        return [slot for slot in self.counts if self.fight.dice[slot].side is side]

    def working(self, side: Side) -> Text:
        """Such as "4 + 3 + 2 (Execute) = 9, after Void took a 6"."""
        numbers = [str(self.counts[slot]) for slot in self.slots(side)] or ["0"]
        bonuses = [bonus for bonus in self.bonuses if bonus.side is side]
        text = verbatim(" + ".join(numbers))
        for bonus in bonuses:
            amount = f"{'+' if bonus.amount > 0 else '−'} {abs(bonus.amount)}"
            text = Text("{sum} {amount} ({source})", sum=text, amount=amount, source=bonus.source)
        if bonuses or numbers[1:]:
            text = Text("{sum} = {total}", sum=text, total=self.total(side))
        losses = self._losses(side)
        return Text("{sum}, after {losses}", sum=text, losses=losses) if losses else text

    def _losses(self, side: Side) -> tuple[Text, ...]:
        dice = self.fight.dice
        drained = any(dice[slot].side is side for slot in self.drained)
        return (ABILITIES[Ability.DRAIN],) * drained + tuple(
            Text("{ability} took a {number}", ability=ABILITIES[by], number=dice[slot].number or 0)
            for slot, by in self.removed.items()
            if dice[slot].side is side
        )


def score(play: Play, fight: Fight) -> Score:
    counts = {slot: die.number or 0 for slot, die in enumerate(fight.dice) if is_counted(die)}
    result = Score(fight, counts, {}, set(), _flat_bonuses(fight), [])
    # Void and Tangle take from opposite ends, so one after the other is the same as together.
    for ability in (*play.pack.closing, Ability.VOID):
        before = sum(result.counts.values()), len(result.counts), len(result.bonuses)
        if ability is Ability.STUN:
            _stun(result)
        for side in Side:
            for user in _users(play, fight, side, ability):
                _apply_closing(play, result, ability, user)
        if before != (sum(result.counts.values()), len(result.counts), len(result.bonuses)):
            result.applied.append(ability)
    return result


def leader(play: Play, result: Score) -> Side:
    lead = result.total(Side.HEROES) - result.total(Side.MONSTER)
    if lead == 0:
        return play.options.ties
    return Side.HEROES if lead > 0 else Side.MONSTER


def is_counted(die: FightDie) -> bool:
    """A summoned level is a flat number, out of reach of Tangle and Void (G-9)."""
    flat = die.role in (Role.MONSTER, Role.SUMMONED) or _is_stun(die)
    return die.number is not None and not die.removed and not flat


def in_force(play: Play, side: Side, ability: Ability) -> bool:
    """Whether a lasting ability, such as Freeze, works for this side."""
    if _users(play, play.fight, side, ability):
        return True
    if side is Side.MONSTER or ability is not Ability.SHATTER or play.by_hand(Ability.HAMMER):
        return False
    return any(heroes.equipped_with(play, seat, Ability.HAMMER) for seat in play.fight.party)


def is_immune(play: Play, fight: Fight, ability: Ability) -> bool:
    return ability in play.kind(fight.monster).immune


def execute_gap(play: Play, fight: Fight, user: FightDie) -> int:
    levels = dict(zip(fight.party, fight.levels or _levels_now(play, fight), strict=True))
    if user.owner is None:
        return fight.level - max(levels.values())
    level = user.number if user.role is Role.SUMMONED else levels[user.owner]
    return (level or 0) - fight.level


def _levels_now(play: Play, fight: Fight) -> tuple[int, ...]:
    return tuple(play.hero(seat).level for seat in fight.party)


def _users(play: Play, fight: Fight, side: Side, ability: Ability) -> list[FightDie]:
    """One entry for each icon in force."""
    if side is Side.HEROES and is_immune(play, fight, ability):
        return []
    return [
        die
        for die in fight.dice
        if die.used and die.side is side and not die.removed
        for symbol in die.in_force
        if _ALIKE.get(symbol, symbol) is ability
    ]


def _apply_closing(play: Play, result: Score, ability: Ability, user: FightDie) -> None:
    victims = result.slots(user.side.other)
    if ability is Ability.DRAIN:
        for slot in (slot for slot in victims if result.counts[slot]):
            result.counts[slot] -= 1
            result.drained.add(slot)
    elif ability is Ability.EXECUTE:
        if (gap := execute_gap(play, result.fight, user)) > 0:
            result.bonuses.append(Bonus(user.side, gap, ABILITIES[ability]))
    elif ability in (Ability.TANGLE, Ability.VOID) and victims:
        end = max if ability is Ability.VOID else min
        _remove(result, end(victims, key=result.counts.__getitem__), ability)


def _stun(result: Score) -> None:
    stunned = {die.number for die in result.fight.dice if _is_stun(die) and not die.removed}
    for slot in [slot for slot, number in result.counts.items() if number in stunned]:
        _remove(result, slot, Ability.STUN)


def _remove(result: Score, slot: int, ability: Ability) -> None:
    del result.counts[slot]
    result.removed[slot] = ability


def _is_stun(die: FightDie) -> bool:
    return die.role is Role.SPELL and die.name == Ability.STUN


def _flat_bonuses(fight: Fight) -> list[Bonus]:
    summoned = (die for die in fight.dice if die.role is Role.SUMMONED and not die.removed)
    bonuses = (
        *(Bonus(die.side, die.number or 0, die_name(die.name or "")) for die in summoned),
        Bonus(Side.HEROES, fight.heroes_bonus, Text("by hand")),
        Bonus(Side.MONSTER, fight.monster_bonus, Text("by hand")),
    )
    return [bonus for bonus in bonuses if bonus.amount]
