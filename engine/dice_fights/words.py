"""The game's terms, and the sums behind its results."""

from dicekeeper.engine.dice_fights.rules import Match
from dicekeeper.engine.dice_fights.state import Face, Fighter, Item, Roll
from dicekeeper.engine.text import Text, counted

ITEMS = {
    Item.DIE: Text("Extra die"),
    Item.DEFENSE: Text("Defense upgrade"),
    Item.ATTACK: Text("Attack upgrade"),
    Item.GOLD: Text("Gold upgrade"),
    Item.BOX: Text("Game box"),
}
TOTALS = {
    "life": Text("Life"),
    "bank": Text("Bank"),
    "attack": Text("Attack"),
    "defense": Text("Defense"),
    "gold": Text("Gold"),
    "dice": Text("Dice"),
    "box": Text("Game box"),
}
_BOX_SHOWING = {
    Face.SWORD: Text("a sword on the box"),
    Face.SHIELD: Text("a shield on the box"),
    Face.BAG: Text("a bag on the box"),
}


def symbols(face: Face, count: int) -> Text:
    return {
        Face.SWORD: counted("{count} sword", "{count} swords", count),
        Face.SHIELD: counted("{count} shield", "{count} shields", count),
        Face.BAG: counted("{count} bag", "{count} bags", count),
    }[face]


def showing(roll: Roll) -> tuple[Text, ...]:
    dice = tuple(symbols(face, roll.faces.count(face)) for face in Face if face in roll.faces)
    return (*dice, _BOX_SHOWING[roll.box]) if roll.box else dice


def working(match: Match, fighter: Fighter, face: Face) -> Text:
    """Such as "2 swords × 3 = 6", and just "2 swords" where there is no sum to do."""
    roll = fighter.roll or Roll(())
    dice = symbols(face, roll.faces.count(face))
    times, total = fighter.multiplier(face), match.strength(fighter, face)
    if roll.box is face:
        return Text(
            "({dice} + {box} for the box) × {times} = {total}",
            dice=dice,
            box=match.rules.box_value,
            times=times,
            total=total,
        )
    if times == 1 or total == 0:
        return dice
    return Text("{dice} × {times} = {total}", dice=dice, times=times, total=total)
