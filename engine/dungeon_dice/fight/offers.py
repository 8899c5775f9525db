"""The abilities that a player could use at this moment, each with every legal target."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.fight import combat, encounter, scoring
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import FightDie, Phase, Role, Spent
from dicekeeper.engine.dungeon_dice.tasks import OfferPassage, Throw
from dicekeeper.engine.dungeon_dice.terms import SPELLS, Ability, Reward, Side, Sort

UPGRADES = {Reward.POTION: Reward.CHEST, Reward.CHEST: Reward.LOCKED_CHEST}
_PARRIES = {
    Ability.SHATTER: Ability.ARMOR,
    Ability.HAMMER: Ability.ARMOR,
    Ability.FREEZE: Ability.SWORD,
}
_REROLLS = (Ability.SWORD, Ability.ARMOR, Ability.INSPIRE)
_AIMLESS = (
    *(Ability.TANGLE, Ability.STEAL, Ability.VOID, Ability.DRAIN, Ability.SUMMON),
    *(Ability.SCROLL, *SPELLS, Ability.OTHER),
)
_SPELL_DICE = (Role.SPELL, Role.SUMMONED, Role.ONE_USE)


@dataclass(frozen=True, slots=True)
class Offer:
    """Its fields are those of the `use` move, but for `source`."""

    ability: Ability
    die: str | None = None
    side: Side | None = None
    target: int | None = None
    heroes: tuple[int, ...] | None = None
    reward: Reward | None = None
    source: int | None = None
    """The place of the rolled die that shows the ability."""


def offers(play: Play, seat: int) -> tuple[Offer, ...]:
    return tuple(dict.fromkeys(_offers(play, seat)))


def in_combat(play: Play, seat: int) -> Iterator[Offer]:
    """What the player could do if they were asked now."""
    for slot, die, ability in _showing(play, seat):
        yield from _aims(play, seat, slot, die, ability)
    yield from _focus(play, seat)
    if seat not in play.fight.party:
        yield from _throws(play, seat)
    yield from _one_use(play, seat)


def before_combat(play: Play, seat: int) -> Iterator[Offer]:
    fight = play.fight
    if seat in fight.party:
        yield from _throws(play, seat)
    if _has_left(play, seat, Ability.CHARM):
        others = [each.seat for each in fight.assistants if each.seat != seat]
        if seat in fight.party and play.state.phase is Phase.ENCOUNTER:
            others += encounter.recruits(play)
        yield from (Offer(Ability.CHARM, heroes=(other,)) for other in others)


def _offers(play: Play, seat: int) -> Iterator[Offer]:
    task, phase = play.task, play.state.phase
    if isinstance(task, OfferPassage) and task.player == seat:
        slot = next(slot for slot, _, it in _showing(play, seat) if it is Ability.SECRET_PASSAGE)
        for reward in (Reward.POTION, UPGRADES.get(play.fight.reward, Reward.POTION)):
            yield Offer(Ability.SECRET_PASSAGE, reward=reward, source=slot)
    elif isinstance(task, Throw) and task.forced:
        parries = (each for each in _showing(play, seat) if _PARRIES.get(each[2]) is task.cause)
        yield from (Offer(ability, source=slot) for slot, _, ability in parries)
    elif task is None and phase is Phase.COMBAT:
        yield from in_combat(play, seat) if play.fight.asking[:1] == (seat,) else ()
    elif task is None and phase in (Phase.TURN, Phase.ENCOUNTER, Phase.BEFORE_COMBAT):
        yield from before_combat(play, seat) if play.state.fight else ()
        potions = _one_use_dice(play, seat) if play.hero(seat).wounds else ()
        yield from (Offer(it, die) for die, it in potions if it is Ability.HEAL)


def _showing(play: Play, seat: int) -> Iterator[tuple[int, FightDie, Ability]]:
    for slot, die in enumerate(play.fight.dice):
        if die.owner == seat and die.symbols and not die.removed:
            yield from ((slot, die, ability) for ability in die.unused)


def _aims(play: Play, seat: int, slot: int, die: FightDie, ability: Ability) -> Iterator[Offer]:
    fight = play.fight
    if scoring.is_immune(play, fight, ability):
        return
    if ability in _REROLLS and not play.by_hand(ability):
        yield from _rerolls(play, seat, slot, ability)
    elif (
        ability in (*_AIMLESS, *_REROLLS)
        or (ability is Ability.GUST and not fight.retried)
        or (ability is Ability.EXECUTE and scoring.execute_gap(play, fight, die) > 0)
        or _PARRIES.get(ability) in fight.dice[0].unused
    ):
        yield Offer(ability, source=slot)


def _rerolls(play: Play, seat: int, slot: int, ability: Ability) -> Iterator[Offer]:
    fight = play.fight
    cancelled_by = combat.PARRIED_BY.get(ability, Ability.FREEZE)
    if scoring.in_force(play, Side.MONSTER, cancelled_by):
        return
    if ability is Ability.INSPIRE:
        party = sorted(fight.party)
        for size in range(len(party), 0, -1):
            yield from (Offer(ability, heroes=it, source=slot) for it in combinations(party, size))
        return
    if ability is Ability.ARMOR:
        targets = combat.rerollable(play, Side.MONSTER)
    else:
        targets = [
            it for it in combat.rerollable(play, Side.HEROES) if fight.dice[it].owner == seat
        ]
    yield from (Offer(ability, target=target, source=slot) for target in targets)


def _focus(play: Play, seat: int) -> Iterator[Offer]:
    fighting = seat in play.fight.party
    if not _has_left(play, seat, Ability.FOCUS):
        return
    if fighting and scoring.in_force(play, Side.MONSTER, Ability.FREEZE):
        return
    for slot, die in enumerate(play.fight.dice):
        if die.role in _SPELL_DICE and not die.removed and (fighting or die.owner == seat):
            yield Offer(Ability.FOCUS, target=slot)


def _throws(play: Play, seat: int) -> Iterator[Offer]:
    for die in heroes.equipped_with(play, seat, Ability.THROW):
        yield from (Offer(Ability.THROW, die, side) for side in Side)


def _one_use(play: Play, seat: int) -> Iterator[Offer]:
    for die, ability in _one_use_dice(play, seat):
        if ability is Ability.FIRE and seat in play.fight.party:
            yield Offer(ability, die, Side.HEROES)
        elif ability in (Ability.BOOST, Ability.FIRE):
            yield from (Offer(ability, die, side) for side in Side)
        elif ability in (*SPELLS, Ability.OTHER):
            yield Offer(ability, die)


def _one_use_dice(play: Play, seat: int) -> Iterator[tuple[str, Ability]]:
    for die in play.hero(seat).carried:
        if (kind := play.kind(die)).sort is Sort.ONE_USE:
            yield from ((die, ability) for ability in kind.powers)


def _has_left(play: Play, seat: int, ability: Ability) -> bool:
    items = heroes.equipped_with(play, seat, ability)
    return len(items) > play.fight.spent.count(Spent(seat, ability))
