"""A roll-off: who rolls which dice, and what the monster does with its abilities."""

from dataclasses import replace

from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.fight import scoring
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import FightDie, Role, without
from dicekeeper.engine.dungeon_dice.tasks import ByHand, PickSpell, Throw
from dicekeeper.engine.dungeon_dice.terms import SPELLS, Ability, CombatStep, Side
from dicekeeper.engine.dungeon_dice.words import ABILITIES, SIDES, die_name, ruling_behind
from dicekeeper.engine.text import Text

COMBAT_DICE = (Role.GREEN, Role.GEAR, Role.THROWN)
"""What a hero can re-roll, or be made to. Class dice never are, and one-use dice only by Focus."""
PARRIED_BY = {Ability.ARMOR: Ability.SHATTER, Ability.SWORD: Ability.FREEZE}
WORTH_A_REROLL = 3
_ACTIONS = (*PARRIED_BY, Ability.SCROLL, *SPELLS)


def monster_die(
    play: Play, name: str, symbols: tuple[Ability, ...], waived: tuple[Ability, ...] = ()
) -> FightDie:
    """Abilities that simply hold, such as Tangle, are in force from the start."""
    waived = tuple(symbol for symbol in symbols if symbol in waived or play.by_hand(symbol))
    lasting = tuple(symbol for symbol in without(symbols, waived) if symbol not in _ACTIONS)
    return FightDie(Role.MONSTER, Side.MONSTER, None, name, 0, symbols, lasting, waived)


def new_roll_off(play: Play) -> None:
    """Thrown daggers stay in, to be rolled again. One-use dice and spells are spent."""
    monster, *others = play.fight.dice
    daggers = (replace(die, number=None) for die in others if die.role is Role.THROWN)
    fresh = monster_die(play, play.fight.monster, monster.symbols, monster.waived)
    spent = tuple(each for each in play.fight.spent if each.ability is Ability.CHARM)
    play.set_fight(dice=(fresh, *daggers), spent=spent, stage=0, asking=())


def begin_next_step(play: Play) -> None:
    fight = play.fight
    play.set_fight(stage=fight.stage + 1)
    match play.pack.timing[fight.stage]:
        case CombatStep.MONSTER_ROLLS:
            slots = play.add_dice(*black_dice(play))
            most = play.pack.black_dice
            handfuls = (slots[first : first + most] for first in range(0, len(slots), most))
            play.later(*(Throw(fight.hero, handful) for handful in handfuls))
        case CombatStep.HEROES_ROLL:
            for seat in fight.party:
                roll_in(play, seat)
            for slot, die in enumerate(fight.dice):
                if die.role is Role.THROWN and die.owner is not None:
                    play.later(Throw(die.owner, (slot,)))
        case CombatStep.HEROES_ACT:
            play.set_fight(asking=play.clockwise(fight.hero))


def black_dice(play: Play) -> list[FightDie]:
    return [FightDie(Role.BLACK, Side.MONSTER)] * play.fight.level


def pool(play: Play, seat: int) -> list[FightDie]:
    """Green dice less wounds, equipment, and an unlocked class die (DD-7)."""
    hero = play.hero(seat)
    green = heroes.green_dice(play, seat) - hero.wounds
    dice = [FightDie(Role.GREEN, Side.HEROES, seat)] * green
    dice += [FightDie(Role.GEAR, Side.HEROES, seat, die) for die in sorted(hero.equipped)]
    if class_die := heroes.unlocked_class(play, seat):
        dice.append(FightDie(Role.CLASS, Side.HEROES, seat, class_die))
    return dice


def roll_in(play: Play, seat: int) -> None:
    slots = play.add_dice(*pool(play, seat))
    throws = [slots]
    if heroes.unlocked_class(play, seat):
        heroes.benefit(play, seat)
        # A real class die is thrown apart: it must be known from the rest, never to be re-rolled.
        throws = [slots[:-1], slots[-1:]] if play.real_dice else throws
    play.later(*(Throw(seat, slots) for slots in throws if slots))


def monster_is_due(play: Play) -> bool:
    fight = play.fight
    return bool(fight.dice[0].unused) and CombatStep.MONSTER_ACTS in play.pack.timing[: fight.stage]


def monster_acts(play: Play) -> None:
    monster, seat = play.fight.dice[0], play.fight.hero
    ability = monster.unused[0]
    play.set_die(0, used=(*monster.used, ability))
    name, words = die_name(play.fight.monster), ABILITIES[ability]
    if ability in monster.waived:
        play.first(ByHand(seat, ability))
        return
    if ability in PARRIED_BY and scoring.in_force(play, Side.HEROES, PARRIED_BY[ability]):
        text = Text("{monster} cannot use {ability}: it is cancelled.", monster=name, ability=words)
        play.say("ability", text, ruling=ruling_behind(ability))
        return
    if ability not in PARRIED_BY:
        cast(play, None, ability, Side.MONSTER)
    elif (slot := _monsters_target(play, ability)) is not None:
        play.first(Throw(thrower(play, slot), (slot,), ability, forced=True))
    else:
        return
    text = Text("{name} uses {ability}.", name=name, ability=words)
    play.say("ability", text, ruling=ruling_behind(ability), ability=ability.value)


def cast(play: Play, caster: int | None, spell: Ability, side: Side) -> None:
    """With no caster, the spell is the monster's."""
    seat = play.fight.hero if caster is None else caster
    if play.by_hand(spell):
        play.first(ByHand(seat, spell))
    elif spell is Ability.SCROLL:
        play.first(PickSpell(seat, side))
    else:
        play.first(Throw(seat, play.add_dice(FightDie(Role.SPELL, side, caster, spell.value))))


def pick_spell(play: Play, task: PickSpell, pips: int) -> None:
    spell = play.pack.random_spells[pips - 1]
    text = Text("The spell for {side} is {spell}.", side=SIDES[task.side], spell=ABILITIES[spell])
    play.say("spell", text, ruling="DD-20")
    cast(play, task.player if task.side is Side.HEROES else None, spell, task.side)


def rerollable(play: Play, side: Side) -> list[int]:
    return [
        slot
        for slot, die in enumerate(play.fight.dice)
        if die.side is side and die.role in (*COMBAT_DICE, Role.BLACK) and scoring.is_counted(die)
    ]


def thrower(play: Play, slot: int) -> int:
    """The active hero throws for the monster."""
    owner = play.fight.dice[slot].owner
    return play.fight.hero if owner is None else owner


def _monsters_target(play: Play, ability: Ability) -> int | None:
    numbers = {slot: die.number or 0 for slot, die in enumerate(play.fight.dice)}
    if ability is Ability.ARMOR:
        return max(rerollable(play, Side.HEROES), key=numbers.__getitem__, default=None)
    poor = [slot for slot in rerollable(play, Side.MONSTER) if numbers[slot] <= WORTH_A_REROLL]
    return min(poor, key=numbers.__getitem__, default=None)
