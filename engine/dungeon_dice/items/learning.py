"""Asking the players what a real die shows. Each is asked once, and the answer is kept."""

from dicekeeper.engine.dungeon_dice.items import bags, gear
from dicekeeper.engine.dungeon_dice.moves import Learn
from dicekeeper.engine.dungeon_dice.packs.dice import Face
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.tasks import Describe
from dicekeeper.engine.dungeon_dice.terms import STANDING, Ability, Reward, Sort
from dicekeeper.engine.dungeon_dice.words import die_name
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.text import Text


def symbols_of(play: Play, die: str, face: Face) -> tuple[Ability, ...]:
    """What a rolled die lets its side use.

    The camera reads a real hero die's number but not its icons, so all that it could show are
    offered. The player is trusted to use only one that it does show.
    """
    kind = play.kind(die)
    printed = {symbol for each in kind.faces for symbol in each.symbols}
    if not play.real_dice:
        unrolled = [p for p in kind.powers if p not in printed or p in play.pack.need_no_roll]
    else:
        unrolled = [] if kind.sort is Sort.MONSTER else list(kind.powers)
    always = dict.fromkeys((*unrolled, *kind.standing))
    symbols = (*face.symbols, *(power for power in always if power not in face.symbols))
    return tuple(each for each in symbols if kind.sort is Sort.MONSTER or each not in STANDING)


def ask_if_new(play: Play, seat: int, die: str) -> None:
    if play.real_dice and play.kind(die).ask:
        play.first(Describe(seat, die))


def note_reward(play: Play, die: str, reward: Reward) -> None:
    kind = play.kind(die)
    if play.real_dice and kind.sort is Sort.MONSTER and kind.reward is not reward:
        levels = [str(face) for face in kind.faces if not face.reward]
        bags.remember(play, die, kind.changed(sides=[*levels, reward]))


def guessed_face(play: Play, die: str, level: int) -> Face:
    kind = play.kind(die)
    return kind.at_level(level) or Face(level, kind.abilities)


def learn_monster(play: Play, die: str, level: int, move: Learn) -> Face:
    reward = move.reward or play.kind(die).reward
    if reward is None:
        raise IllegalMove(Text("Look at the die’s treasure face, and give its reward too."))
    symbols = guessed_face(play, die, level).symbols if move.abilities is None else move.abilities
    face = Face(level, symbols, move.trophy)
    others = [each for each in play.kind(die).faces if each.number not in (0, level)]
    sides = [str(each) for each in sorted((*others, face), key=lambda each: each.number)]
    bags.remember(play, die, play.kind(die).changed(sides=[*sides, reward]))
    _noted(play, die, move.player)
    return face


def learn_item(play: Play, die: str, move: Learn) -> None:
    told = move.model_dump(include={"abilities", "gear", "hands", "needs"}, exclude_none=True)
    bags.remember(play, die, play.kind(die).changed(**told, ask=False))
    _noted(play, die, move.player)
    # It was equipped as it was guessed to be, and may turn out to take both hands.
    gear.give_up(play, move.player, held := [d for d in play.hero(move.player).at_hand if d == die])
    gear.receive(play, move.player, held)


def _noted(play: Play, die: str, seat: int) -> None:
    play.say("learn", Text("Remembered: {die}.", die=die_name(die)), seat, die=die)
