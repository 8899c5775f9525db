"""The page "Are my dice fair?"."""

from contextlib import suppress

from flask import Blueprint, render_template, request

from dicekeeper.engine.text import Text
from dicekeeper.table.history import PastGames, fairness
from dicekeeper.table.history.face_counts import count_faces
from dicekeeper.vision.teaching import BadSet, DiceSet
from dicekeeper.web.context import the_table
from dicekeeper.web.templating import MenuItem

blueprint = Blueprint("fairness", __name__)
MENU = MenuItem(Text("Are my dice fair?"), "fairness.page", icon="die", order=11)


@blueprint.get("/fairness")
def page() -> str:
    everyones = count_faces(PastGames(the_table()))
    names = sorted({thrown.name for thrown in everyones}, key=str.casefold)
    chosen = request.args.get("player") if request.args.get("player") in names else None
    thrown_faces = {each: count for each, count in everyones.items() if chosen in (None, each.name)}
    sets = {} if all(each.die_type.sides for each in thrown_faces) else _taught_faces()
    fairness_tests = fairness.fairness_tests(thrown_faces, sets)
    return render_template(
        "fairness/page.html", fairness_tests=fairness_tests, names=names, chosen=chosen
    )


def _taught_faces() -> dict[str, tuple[str, ...]]:
    """The set in use comes first, as it is the likeliest to have been thrown."""
    dice_sets, faces = the_table().dice_sets, {}
    in_use = dice_sets.name_in_use()
    for name in sorted(dice_sets.store.names(), key=lambda name: name != in_use):
        with suppress(BadSet):
            faces[name] = _sides(dice_sets.store.open(name))
    return faces


def _sides(dice_set: DiceSet) -> tuple[str, ...]:
    """Play teaches only the faces that were in doubt, which say nothing of a whole die."""
    taught = {example.face for example in dice_set.examples if not example.origin}
    return tuple(
        face for face in dice_set.faces if taught and (face in taught or not face.isdecimal())
    )
