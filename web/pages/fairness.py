"""Are my dice fair?"""

from contextlib import suppress

from flask import Blueprint, render_template, request

from engine.text import Text
from table.history import Archive, fairness
from table.history.throws import all_landings
from vision.teaching import BadSet, DiceSet
from web.context import the_table
from web.menu import MenuItem

blueprint = Blueprint("fairness", __name__)
MENU = MenuItem(Text("Are my dice fair?"), "fairness.page", icon="die", order=11)


@blueprint.get("/fairness")
def page() -> str:
    everyones = all_landings(Archive(the_table()))
    names = sorted({landing.name for landing in everyones}, key=str.casefold)
    chosen = request.args.get("player") if request.args.get("player") in names else None
    landings = {each: count for each, count in everyones.items() if chosen in (None, each.name)}
    sets = {} if all(each.sort.sides for each in landings) else _taught_faces()
    trials = fairness.trials(landings, sets)
    return render_template("fairness/page.html", trials=trials, names=names, chosen=chosen)


def _taught_faces() -> dict[str, tuple[str, ...]]:
    """The set in use comes first, as it is the likeliest to have been thrown."""
    reading, faces = the_table().reading, {}
    in_use = reading.name_in_use()
    for name in sorted(reading.sets.names(), key=lambda name: name != in_use):
        with suppress(BadSet):
            faces[name] = _sides(reading.sets.open(name))
    return faces


def _sides(dice_set: DiceSet) -> tuple[str, ...]:
    """Play teaches only the faces that were in doubt, which say nothing of a whole die."""
    taught = {example.face for example in dice_set.examples if not example.origin}
    return tuple(
        face for face in dice_set.faces if taught and (face in taught or not face.isdecimal())
    )
