"""An owner's copy of each pack, which replaces ours from the first edit on."""

import json
import threading
from collections.abc import Callable
from pathlib import Path

from engine.dungeon_dice.options import Dice
from engine.dungeon_dice.pack import Pack
from engine.dungeon_dice.packs import BUILT_IN
from engine.json_text import parse_json
from engine.refusals import Malformed
from engine.text import Text
from table.files import cannot_write, write_atomically
from table.refusals import TooLarge

LARGEST_FILE = 512 * 1024

_changing = threading.RLock()


def read_pack(data: bytes, what: Text) -> Pack:
    if len(data) > LARGEST_FILE:
        size = LARGEST_FILE // 1024
        raise TooLarge(Text("{what} is over {size} KB, so it is no pack.", what=what, size=size))
    return Pack.parse(parse_json(data, what), what)


def as_file(pack: Pack) -> bytes:
    return json.dumps(pack.as_json(), indent=2, ensure_ascii=False).encode() + b"\n"


class StoredPack:
    def __init__(self, data_folder: Path, dice: Dice) -> None:
        self.dice = dice
        self._path = data_folder / "packs" / f"{dice}.json"

    @property
    def edited(self) -> bool:
        return self._path.exists()

    def open(self) -> Pack:
        what = Text("The file {file}", file=f"packs/{self._path.name}")
        try:
            with self._path.open("rb") as file:
                return self._checked(read_pack(file.read(LARGEST_FILE + 1), what))
        except FileNotFoundError:
            return Pack.model_validate(BUILT_IN[self.dice])
        except OSError as error:
            raise Malformed(
                Text("{file} cannot be read: {cause}.", file=what, cause=str(error.strerror))
            ) from error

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
