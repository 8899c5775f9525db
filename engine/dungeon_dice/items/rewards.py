"""Trophies, rewards, keys, and every draw that brings a hero a die."""

from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.items import bags, gear, learning
from dicekeeper.engine.dungeon_dice.moves import Draw
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import FightDie, Phase, Prize, Role, without
from dicekeeper.engine.dungeon_dice.tasks import ByHand, Claim, DrawDie, Reveal, Share
from dicekeeper.engine.dungeon_dice.terms import Ability, Bag, Reward, Side, Sort
from dicekeeper.engine.dungeon_dice.words import BAGS, TROPHIES, die_name
from dicekeeper.engine.text import Text


def hand_out(play: Play) -> None:
    fight = play.fight
    play.set(phase=Phase.TURN_END)
    if fight.trophy:
        seat = _taker(play, Share.TROPHY) if fight.trophy_to is None else fight.trophy_to
        prize = Prize(fight.monster, fight.trophy)
        play.set(out=without(play.state.out, [fight.monster]))
        play.set_hero(seat, trophies=(*play.hero(seat).trophies, prize))
        fame = play.pack.fame.of(fight.trophy)
        text = Text(
            "{name} keeps {monster}: {trophy}, {fame} fame.",
            name=play.names[seat],
            monster=die_name(fight.monster),
            trophy=TROPHIES[fight.trophy],
            fame=fame,
        )
        play.say("trophy", text, seat, fame=fame)
    reward = [Claim(_taker(play, Share.REWARD), fight.reward)]
    potions = [Claim(_taker(play, Share.POTIONS), Reward.POTION)] * fight.potions
    play.later(*(potions + reward if play.options.fresh_keys else reward + potions))


def claim(play: Play, task: Claim) -> None:
    play.finish_task()
    if task.reward is Reward.LOCKED_CHEST:
        bag = Bag.ARTIFACT if _unlock(play, task.player) else Bag.EQUIPMENT
    else:
        bag = Bag.ONE_USE if task.reward is Reward.POTION else Bag.EQUIPMENT
    play.first(DrawDie(task.player, bag))


def draw(play: Play, task: DrawDie, move: Draw) -> None:
    seat, die = task.player, bags.take(play, task, move)
    play.finish_task()
    text = Text(
        "{name} draws from the {bag}: {die}.",
        name=play.names[seat],
        bag=BAGS[task.bag],
        die=die_name(die),
    )
    play.say("draw", text, seat, "G-8" if task.ability is Ability.MEMORIZE else None, die=die)
    if task.ability is Ability.SUMMON:
        bags.set_out(play, [die])
        (slot,) = play.add_dice(FightDie(Role.SUMMONED, Side.HEROES, seat, die))
        play.first(Reveal(seat, die, slot))
        return
    if task.ability is Ability.MEMORIZE:
        heroes.benefit(play, seat)
    gear.receive(play, seat, [die])
    learning.ask_if_new(play, seat, die)
    if play.kind(die).sort is Sort.CURSE:
        play.later(ByHand(seat, die=die))


def draw_nothing(play: Play, task: DrawDie) -> None:
    """An empty bag gives way to the next best (DD-18)."""
    play.finish_task()
    text = Text(
        "{name} draws nothing from the {bag}.", name=play.names[task.player], bag=BAGS[task.bag]
    )
    play.say("no-draw", text, task.player, None if task.ability else "DD-18")
    if task.bag in bags.NEXT_BEST:
        play.first(DrawDie(task.player, bags.NEXT_BEST[task.bag]))


def _taker(play: Play, share: Share) -> int:
    promised = (deal.partner for deal in play.fight.deals if share in deal.shares)
    return next(promised, play.fight.hero)


def _unlock(play: Play, seat: int) -> bool:
    fight, name = play.state.fight, play.names[seat]
    party = fight.party if fight and play.options.rogue_serves_party else ()
    for rogue in (seat, *party):
        if heroes.has_passive(play, rogue, Ability.PICK_LOCK):
            heroes.benefit(play, rogue)
            text = Text("{name} picks the lock.", name=play.names[rogue])
            play.say("unlock", text, rogue, None if rogue == seat else "G-14")
            return True
    for key in (die for die in play.hero(seat).carried if Ability.KEY in play.kind(die).powers):
        gear.give_up(play, seat, [key])
        bags.set_out(play, [key])
        play.say("unlock", Text("{name} opens the chest with a key.", name=name), seat)
        return True
    play.say("no-key", Text("{name} has no key, so it is an ordinary chest.", name=name), seat)
    return False
