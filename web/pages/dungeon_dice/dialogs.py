"""The board's dialogs: equipment, bargains, and whatever is settled by hand."""

from flask import Blueprint, render_template, request

from engine.dungeon_dice.game import DungeonDice
from engine.text import Text
from table.refusals import NotFound
from web.access import open_game
from web.context import the_visitor
from web.pages.dungeon_dice.board import Board

blueprint = Blueprint("dialogs", __name__)


@blueprint.get("/games/<game_id>/heroes/<int:player>/<any(equip, trade, ask, hand):dialog>")
def show(game_id: str, player: int, dialog: str) -> str:
    snapshot = open_game(game_id)
    game = snapshot.game
    if not isinstance(game, DungeonDice):
        raise NotFound(Text("There is nothing at this address."))
    hero = request.args.get("hero", player, int)
    game.check_player(player)
    game.check_player(hero)
    the_visitor().check_acts_for(player)
    return render_template(
        f"dungeon-dice/dialogs/{dialog}.html",
        snapshot=snapshot,
        game=game,
        board=Board(game, snapshot.state),
        seat=player,
        hero=hero,
    )
