"""Hands each move to the rule that it belongs to."""

from collections.abc import Callable
from typing import Any

from engine.dungeon_dice import (
    abilities,
    by_hand,
    deals,
    encounter,
    gear,
    learning,
    moves,
    opening,
    searching,
    spoils,
    throws,
    turns,
)
from engine.dungeon_dice.play import Play
from engine.dungeon_dice.state import Phase
from engine.dungeon_dice.tasks import Describe, DrawDie, OfferMulligan, Question, RollTask, Topic
from engine.moves import Move, Override
from engine.text import Text

_ANY_TIME: dict[type[Move], Callable[[Play, Any], None]] = {
    moves.Equip: gear.equip,
    moves.TakeClass: gear.take_class,
    moves.Trade: deals.offer_trade,
    moves.Use: abilities.use,
    moves.Waive: by_hand.waive,
    moves.Adjust: by_hand.adjust,
    moves.SetDie: by_hand.set_die,
    moves.Verdict: by_hand.verdict,
    moves.Gain: by_hand.gain,
    moves.Discard: by_hand.discard,
    Override: by_hand.override,
}
_WHEN_ASKED: dict[type[Move], Callable[[Play, Any], None]] = {
    moves.Mulligan: opening.mulligan,
    moves.Search: searching.search,
    moves.AskHelp: deals.ask_for_help,
    moves.Rest: lambda play, move: turns.rest(play, move.player),
    moves.Flee: lambda play, move: encounter.flee(play, move.player),
    moves.Commit: lambda play, _: encounter.commit(play),
}


def needs_no_asking(play: Play, move: Move) -> bool:
    """Such a move's own rule says when it is legal."""
    if isinstance(move, moves.Decline) and isinstance(task := play.task, Question):
        return task.topic in (Topic.TRADE, Topic.HELP) and task.deal.hero == move.player
    if isinstance(move, moves.Learn):
        return can_correct_the_monster(play, move.player)
    return type(move) in _ANY_TIME


def can_correct_the_monster(play: Play, seat: int) -> bool:
    """Two real faces may share a level and differ in their icons."""
    facing = play.state.phase is Phase.ENCOUNTER and seat == play.state.active
    return play.real_dice and facing and play.task is None


def make(play: Play, move: Move) -> None:
    if rule := _ANY_TIME.get(type(move)) or _WHEN_ASKED.get(type(move)):
        rule(play, move)
        return
    task = play.task
    match move, task:
        case moves.Roll(), _ if isinstance(task, RollTask):
            throws.roll(play, task, move)
        case moves.Draw(), DrawDie():
            spoils.draw(play, task, move)
        case moves.Accept(), Question():
            deals.accept(play, task)
        case moves.Decline(), Question():
            deals.decline(play, task, move.player)
        case moves.Learn(), _:
            _learn(play, move)
        case moves.Done(), _:
            play.finish_task()
            play.say("done", Text("Settled by hand."), move.player)
        case _:
            _pass(play, move.player)


def _learn(play: Play, move: moves.Learn) -> None:
    task = play.task
    if isinstance(task, Describe):
        play.finish_task()
    else:
        task = Describe(move.player, play.fight.monster, play.fight.level)
    if task.level is None:
        learning.learn_item(play, task.die, move)
    else:
        face = learning.learn_monster(play, task.die, task.level, move)
        searching.appear(play, task.die, face, task.slot)


def _pass(play: Play, seat: int) -> None:
    task = play.task
    if isinstance(task, DrawDie):
        spoils.draw_nothing(play, task)
    elif isinstance(task, OfferMulligan):
        opening.keep_equipment(play, seat)
    else:
        if task is None:
            play.set_fight(asking=play.fight.asking[1:])
        else:
            play.finish_task()
        play.say("pass", Text("{name} passes.", name=play.names[seat]), seat)
