"""Rolls that no camera made: entered by hand, thrown on screen, or corrected afterwards."""

from typing import Any

from flask import Blueprint, render_template, request

from engine.data import Data, Whole
from engine.refusals import Malformed
from engine.rolls import TENS_DIE
from engine.text import Text
from table.game.corrections import past_roll
from table.game.steps import Source
from web.access.checks import open_game
from web.api.bodies import json_body
from web.api.play.requests import GivenDice, Seen
from web.context import the_table, the_visitor
from web.pages.play.roll_dialogs import Keypad

blueprint = Blueprint("rolls", __name__)


class Entry(Seen):
    player: Whole
    dice: GivenDice


class ScreenThrow(Seen):
    player: Whole
    again: tuple[Whole, ...] | None = None
    """For a re-roll, the places of the dice to throw. All of them if left out."""


class Correction(Data):
    dice: GivenDice
    rewind: bool = False


@blueprint.post("/api/games/<game_id>/rolls")
def enter(game_id: str) -> dict[str, Any]:
    snapshot = open_game(game_id)
    entry = Entry.parse(json_body(), Text("The roll"))
    the_visitor().check_acts_for(entry.player)
    snapshot.check_fresh(entry.version, entry.player)
    dice = [die.rolled(snapshot.awaited_roll(entry.player)) for die in entry.dice]
    after = the_table().roll(game_id, entry.player, dice, version=entry.version)
    return after.as_json(the_visitor().seat)


@blueprint.post("/api/games/<game_id>/throws")
def throw(game_id: str) -> dict[str, Any]:
    snapshot, table = open_game(game_id), the_table()
    wish = ScreenThrow.parse(json_body(), Text("The roll"))
    the_visitor().check_acts_for(wish.player)
    snapshot.check_fresh(wish.version, wish.player)
    expected = snapshot.awaited_roll(wish.player)
    places = range(len(expected.lying))
    again = places if wish.again is None else wish.again
    if expected.again and not (again and set(again) <= set(places)):
        raise Malformed(Text("Choose at least one of the dice to throw again."))
    dice = expected.thrown(table.chance, [expected.lying[n] for n in places if n not in again])
    after = table.roll(game_id, wish.player, dice, version=snapshot.version, source=Source.SCREEN)
    return after.as_json(the_visitor().seat)


@blueprint.post("/api/games/<game_id>/steps/<int:step>/correction")
def correct(game_id: str, step: int) -> dict[str, Any]:
    roll = past_roll(the_table().games, open_game(game_id), step)
    correction = Correction.parse(json_body(), Text("The correction"))
    # Rewinding takes back other players' moves too.
    everyone = range(len(open_game(game_id).game.players))
    the_visitor().check_acts_for(*(everyone if correction.rewind else roll.step.players))
    dice = [die.rolled(roll.expected) for die in correction.dice]
    after = the_table().correct(game_id, step, dice, rewind=correction.rewind)
    return after.as_json(the_visitor().seat)


@blueprint.get("/games/<game_id>/players/<int:player>/entry")
def entry_dialog(game_id: str, player: int) -> str:
    snapshot = open_game(game_id)
    expected = snapshot.awaited_roll(player).for_kinds(request.args.getlist("kind"))
    return render_template(
        "dialogs/entry.html",
        snapshot=snapshot,
        expected=expected,
        keypad=Keypad.for_entry(expected),
        takes_tens=any(each.kind == TENS_DIE for way in expected.alternatives for each in way),
    )


@blueprint.get("/games/<game_id>/players/<int:player>/throw")
def throw_dialog(game_id: str, player: int) -> str:
    snapshot = open_game(game_id)
    expected = snapshot.awaited_roll(player)
    return render_template("dialogs/throw.html", snapshot=snapshot, expected=expected)


@blueprint.get("/games/<game_id>/steps/<int:step>")
def correction_dialog(game_id: str, step: int) -> str:
    snapshot, table = open_game(game_id), the_table()
    roll = past_roll(table.games, snapshot, step)
    evidence = roll.step.evidence
    return render_template(
        "dialogs/correction.html",
        snapshot=snapshot,
        roll=roll,
        evidence=evidence if evidence and table.pictures.has(evidence.picture) else None,
        keypad=Keypad.for_correction(
            roll.expected,
            roll.step.dice,
            request.args.get("die", 0, int),
            table.dice_sets.taught_faces(snapshot.game),
        ),
    )
