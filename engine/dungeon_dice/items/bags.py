"""Drawing dice, from the bags on screen or from real ones, and putting them back."""

from collections.abc import Iterable
from random import Random

from dicekeeper.engine.data import quoted
from dicekeeper.engine.dungeon_dice.moves import FromBag
from dicekeeper.engine.dungeon_dice.packs.dice import Kind
from dicekeeper.engine.dungeon_dice.packs.pack import MOST_KINDS
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import without
from dicekeeper.engine.dungeon_dice.tasks import DrawDie
from dicekeeper.engine.dungeon_dice.terms import Ability, Bag, Sort
from dicekeeper.engine.dungeon_dice.words import BAGS, die_name, die_names
from dicekeeper.engine.refusals import IllegalMove
from dicekeeper.engine.text import Text

NEXT_BEST = {Bag.ARTIFACT: Bag.EQUIPMENT, Bag.EQUIPMENT: Bag.ONE_USE}


def candidates(play: Play, draw: DrawDie) -> tuple[str, ...]:
    """Each die that the draw could bring. Of real bags we know only the kinds."""
    kinds = play.kinds
    wanted = {name for name, kind in kinds.items() if _suits(kind, draw)}
    return tuple(die for die in (kinds if play.real_dice else play.state.bags) if die in wanted)


def is_blind(play: Play, draw: DrawDie) -> bool:
    """Whether chance, and not the player, names the die."""
    chosen = draw.ability is Ability.MEMORIZE and play.options.choose_scroll
    return not play.real_dice and not chosen


def pick(play: Play, draw: DrawDie, chance: Random) -> str | None:
    """Drawing until a die suits, and returning the rest, is one draw among those that suit."""
    dice = candidates(play, draw)
    return chance.choice(dice) if dice and not play.real_dice else None


def take(play: Play, draw: DrawDie, move: FromBag) -> str:
    if move.die is None:
        raise IllegalMove(Text("Say which die was drawn, in “die”."))
    introduce(play, move)
    if move.die not in (dice := candidates(play, draw)):
        raise IllegalMove(
            Text(
                "This draw from the {bag} cannot bring {die}, only: {dice}.",
                bag=BAGS[draw.bag],
                die=die_name(move.die),
                dice=die_names(dict.fromkeys(dice)),
            )
        )
    play.set(bags=without(play.state.bags, [move.die]))
    return move.die


def introduce(play: Play, move: FromBag) -> None:
    """Adds a real die that the pack does not list."""
    if move.die is None or move.die in play.kinds:
        return
    if not play.real_dice or move.sort is None:
        raise IllegalMove(Text("The pack has no die called “{die}”.", die=quoted(move.die)))
    if len(play.kinds) >= MOST_KINDS:
        raise IllegalMove(Text("A pack holds at most {limit} kinds of die.", limit=MOST_KINDS))
    plain = move.sort in (Sort.MONSTER, Sort.TREASURE, Sort.TRAP, Sort.CURSE)
    needs = ("sword",) if move.sort is Sort.CLASS else ()
    remember(play, move.die, Kind(sort=move.sort, needs=needs, ask=not plain))


def remember(play: Play, die: str, kind: Kind) -> None:
    play.set(learned=tuple((dict(play.state.learned) | {die: kind}).items()))


def set_out(play: Play, dice: Iterable[str]) -> None:
    play.set(out=(*play.state.out, *dice))


def put_back(play: Play, dice: Iterable[str]) -> None:
    if not play.real_dice:
        play.set(bags=tuple(sorted((*play.state.bags, *dice))))


def clear_the_table(play: Play) -> None:
    put_back(play, play.state.out)
    play.set(out=())


def _suits(kind: Kind, draw: DrawDie) -> bool:
    if draw.ability is Ability.SUMMON:
        return kind.sort is Sort.MONSTER
    return kind.is_scroll if draw.ability is Ability.MEMORIZE else kind.bag is draw.bag
