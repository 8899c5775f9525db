"""The pages on which an owner looks at the two packs, and edits them."""

from flask import Blueprint, render_template, request

from dicekeeper.engine.dungeon_dice import terms
from dicekeeper.engine.dungeon_dice.options import Dice
from dicekeeper.engine.dungeon_dice.packs.dice import Kind
from dicekeeper.engine.dungeon_dice.packs.files import PACKS
from dicekeeper.engine.dungeon_dice.packs.pack import Pack
from dicekeeper.engine.text import Text
from dicekeeper.table.refusals import NotFound
from dicekeeper.table.store.rule_data import StoredRules
from dicekeeper.web.access.checks import host_only
from dicekeeper.web.api.setup.packs import die_called
from dicekeeper.web.context import the_table
from dicekeeper.web.pages.games.dungeon_dice import glossary

blueprint = Blueprint("packs", __name__)

PAGE = "/packs/<any(practice, box):name>"


@blueprint.app_template_global("dungeon_pack")
def opened(name: str) -> StoredRules[Pack]:
    return the_table().rule_data.describe(PACKS, name)


@blueprint.get(PAGE)
@host_only
def page(name: str) -> str:
    return _render("pack", name, opened=opened(name))


@blueprint.get(f"{PAGE}/die")
@host_only
def die_page(name: str) -> str:
    if (die := request.args.get("die")) is not None:
        return _render(
            "die",
            name,
            die=die,
            entry=die_called(the_table().rule_data.open(PACKS, name), die).model_dump(),
        )
    sort = request.args.get("sort", "")
    if sort not in tuple(terms.Sort):
        raise NotFound(Text("There is nothing at this address."))
    blank = Kind.model_construct(sort=terms.Sort(sort))
    return _render("die", name, die=None, entry=blank.model_dump())


def _render(template: str, name: str, **context: object) -> str:
    shared = {"name": name, "real": name == Dice.BOX, "terms": terms, "glossary": glossary}
    return render_template(f"dungeon-dice/{template}.html", **shared, **context)
