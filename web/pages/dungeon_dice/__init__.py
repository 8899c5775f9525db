"""Dungeon Dice in the browser: what its board needs, and the pages and routes for packs."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from engine.dungeon_dice import words
from web.pages.dungeon_dice import dialogs, editor
from web.pages.dungeon_dice.board import Board

blueprint = Blueprint("dungeon_dice", __name__)
blueprint.register_blueprint(dialogs.blueprint)
blueprint.register_blueprint(editor.blueprint)
blueprint.add_app_template_global(Board, "dungeon_board")


@blueprint.record
def _set_up(setup: BlueprintSetupState) -> None:
    setup.app.jinja_env.globals.update(dungeon_words=words)
