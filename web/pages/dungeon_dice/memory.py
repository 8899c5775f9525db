"""Keeps what a game is told about the real dice, so that no later game asks again."""

import logging

from engine.dungeon_dice.game import DungeonDice
from engine.dungeon_dice.options import Dice
from engine.dungeon_dice.packs.dice import Kind
from engine.dungeon_dice.packs.pack import Pack
from engine.refusals import Refusal
from table.changes import Cause, Change
from table.snapshot import Snapshot
from table.table import Table
from web.pages.dungeon_dice.shelf import StoredPack

logger = logging.getLogger(__name__)


class Memory:
    def __init__(self, table: Table) -> None:
        self._stored = StoredPack(table.folder, Dice.BOX)
        self._known = _known_in(table.current)

    def hear(self, change: Change) -> None:
        """An answer that is undone is forgotten again."""
        before, self._known = self._known, _known_in(change.snapshot)
        if change.cause is not Cause.START and self._known != before:
            try:
                self._stored.change(lambda pack: _updated(pack, before, self._known))
            except Refusal as refusal:
                logger.warning("What this game was told cannot be kept for the next: %s", refusal)


def _known_in(snapshot: Snapshot | None) -> dict[str, Kind]:
    if snapshot is None or not isinstance(snapshot.game, DungeonDice):
        return {}
    return snapshot.game.play(snapshot.state).kinds


def _updated(pack: Pack, before: dict[str, Kind], after: dict[str, Kind]) -> Pack:
    """An entry that differs from what the game knew holds the owner's own edits, and stays."""
    dice = {
        name: after.get(name) if pack.dice.get(name) == before.get(name) else pack.dice.get(name)
        for name in pack.dice | after
    }
    return pack.changed({"dice": {name: kind.as_json() for name, kind in dice.items() if kind}})
