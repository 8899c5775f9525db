"""The one reader that the camera and the photo route share, and the dice set that it uses."""

import logging
import threading
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from engine.text import verbatim
from table.refusals import StoreFault
from table.settings import Section, Settings
from vision.dice import Box, Image

if TYPE_CHECKING:
    from vision.reading import DiceReader
    from vision.teaching import Shelf

logger = logging.getLogger(__name__)


class ReadingSettings(Section):
    name = "reading"
    dice_set: str | None = None


class Reading:
    """The models load on first use, so that the first page does not wait for them."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._settings = settings
        self._lock = threading.Lock()
        self._reader: DiceReader | None = None
        self.set_name = settings.load(ReadingSettings).dice_set
        self.model: Path | None = None
        """A user's own detector, in place of the shipped models. Set it before the first read."""

    @cached_property
    def shelf(self) -> "Shelf":
        from vision.teaching import Shelf

        return Shelf(self._folder)

    def reader(self) -> "DiceReader":
        from vision.reading import BadModel, DiceReader
        from vision.teaching import BadSet

        with self._lock:
            if self._reader is None:
                try:
                    name = self._set_in_use()
                    dice_set = None if name is None else self.shelf.open(name)
                    self._reader = DiceReader(dice_set=dice_set, model=self.model)
                except (BadModel, BadSet) as error:
                    raise StoreFault(verbatim(str(error))) from error
            return self._reader

    def use(self, name: str | None) -> None:
        """Also takes up whatever the set has been taught since it was opened."""
        with self._lock:
            self._settings.save(ReadingSettings(dice_set=name))
            self.set_name, self._reader = name, None

    def learn(self, face: str, image: Image, box: Box) -> None:
        """Makes a corrected die an example of the set in use, if there is one."""
        from vision.teaching import BadSet

        with self._lock:
            if (name := self._set_in_use()) is None:
                return
            try:
                self.shelf.add_example(name, face, image, box)
            except BadSet as error:
                # The correction itself stands, and must not look refused.
                logger.warning("The corrected die was not kept as an example: %s", error)
            self._reader = None

    def _set_in_use(self) -> str | None:
        """A set that has been deleted leaves the built-in dice."""
        return self.set_name if self.set_name and self.set_name in self.shelf.names() else None
