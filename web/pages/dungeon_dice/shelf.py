"""An owner's copy of each pack, which replaces ours from the first edit on."""

import threading
from collections.abc import Callable
from pathlib import Path

from engine.dungeon_dice.options import Dice
from engine.dungeon_dice.packs.built_in import BUILT_IN
from engine.dungeon_dice.packs.pack import Pack
from engine.text import Text
from table.files import cannot_write, write_atomically
from web.rule_files import RuleFiles, as_file

PACK_FILES = RuleFiles(Pack, most_kilobytes=512)

_changing = threading.RLock()


class StoredPack:
    def __init__(self, data_folder: Path, dice: Dice) -> None:
        self.dice = dice
        self._path = data_folder / "packs" / f"{dice}.json"

    @property
    def edited(self) -> bool:
        return self._path.exists()

    def open(self) -> Pack:
        if not self.edited:
            return Pack.model_validate(BUILT_IN[self.dice])
        what = Text("The file {file}", file=f"packs/{self._path.name}")
        return self._checked(PACK_FILES.open(self._path, what))

    def save(self, pack: Pack) -> Pack:
        with _changing:
            write_atomically(self._path, as_file(self._checked(pack)))
        return pack

    def change(self, edit: Callable[[Pack], Pack]) -> Pack:
        """A file that cannot be read is left as it is, for its owner to mend."""
        with _changing:
            before = self.open()
            after = edit(before)
            return before if after == before else self.save(after)

    def reset(self) -> None:
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(self._path, error) from error

    def _checked(self, pack: Pack) -> Pack:
        if self.dice is Dice.PRACTICE:
            pack.check_playable_on_screen()
        return pack
