"""What follows from a hero's level and belongings."""

from collections.abc import Sequence

from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.terms import Ability, Sort
from dicekeeper.engine.text import Text


def fame_sources(play: Play, seat: int) -> tuple[tuple[Text, int], ...]:
    hero, worth = play.hero(seat), play.pack.fame
    artifacts = sum(play.kind(die).sort is Sort.ARTIFACT for die in hero.dice)
    sources = (
        (Text("top level"), worth.top_level * (hero.level == play.pack.top_level)),
        (Text("artifacts"), worth.artifact * artifacts),
        (Text("trophies"), sum(worth.of(prize.trophy) for prize in hero.trophies)),
        (Text("set by hand"), hero.extra_fame),
    )
    return tuple((source, amount) for source, amount in sources if amount)


def fame(play: Play, seat: int) -> int:
    return sum(amount for _, amount in fame_sources(play, seat))


def green_dice(play: Play, seat: int) -> int:
    """Wounded or not."""
    return play.pack.green_dice[play.hero(seat).level - 1]


def class_dice(play: Play, seat: int) -> tuple[str, ...]:
    held = (die for die in play.hero(seat).carried if play.kind(die).sort is Sort.CLASS)
    return tuple(dict.fromkeys(held))


def qualifies(play: Play, seat: int, class_die: str) -> bool:
    """Any one row will do, and each item of it needs a die of its own."""
    hero = play.hero(seat)
    dice = hero.equipped + (hero.thrown if play.options.thrown_dagger_counts else ())
    gear = [play.kind(die).counts_as for die in dice]
    return any(_fills(row, gear) for row in play.kind(class_die).rows)


def unlocked_class(play: Play, seat: int) -> str | None:
    chosen = play.hero(seat).active_class
    return chosen if chosen and qualifies(play, seat, chosen) else None


def has_passive(play: Play, seat: int, ability: Ability) -> bool:
    chosen = play.hero(seat).active_class
    if chosen is None or ability not in play.kind(chosen).powers:
        return False
    return not play.options.passives_need_gear or qualifies(play, seat, chosen)


def benefit(play: Play, seat: int) -> None:
    """From here on the hero is held to this class for the round (G-5)."""
    play.set_hero(seat, class_this_round=play.hero(seat).active_class)


def equipped_with(play: Play, seat: int, ability: Ability) -> tuple[str, ...]:
    return tuple(die for die in play.hero(seat).equipped if ability in play.kind(die).standing)


def heal(play: Play, seat: int, most: int) -> int:
    """Gives how many wounds were healed."""
    healed = min(most, play.hero(seat).wounds)
    play.set_hero(seat, wounds=play.hero(seat).wounds - healed)
    return healed


def _fills(row: Sequence[str], gear: list[frozenset[str]]) -> bool:
    return not row or any(
        row[0] in names and _fills(row[1:], gear[:place] + gear[place + 1 :])
        for place, names in enumerate(gear)
    )
