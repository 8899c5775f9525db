"""The dice set that each game is read with, and the reader that the camera and photos share."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dicekeeper.engine.game import AnyGame
from dicekeeper.engine.text import verbatim
from dicekeeper.system.threads import JobQueue
from dicekeeper.table.notifications import TEACHING, Signals
from dicekeeper.table.refusals import StoreFault
from dicekeeper.table.store.settings import Section, Settings
from dicekeeper.vision.reading import BadModel, DiceReader
from dicekeeper.vision.teaching import BadSet, DiceSet, DiceSetStore


class ReadingSettings(Section):
    name = "reading"
    dice_set: str | None = None
    """The set that the owner chose for every game. Without one, each game uses its own."""


class DiceSets:
    """A game's own set is the one named after it. Where no game is given, it is the table's.

    The models load on first use, so that the first page does not wait for them.
    """

    def __init__(
        self, folder: Path, settings: Settings, signals: Signals, learning: JobQueue
    ) -> None:
        self.game: AnyGame | None = None
        self.model: Path | None = None
        """A user's own detector, in place of the shipped models. Set it before the first read."""
        self._settings, self._signals = settings, signals
        self._choice = settings.load(ReadingSettings).dice_set
        self._store = DiceSetStore(folder)
        self._learning = learning
        self._fitting = threading.Lock()
        self._readers: dict[str | None, tuple[DiceSet | None, DiceReader]] = {}

    @property
    def store(self) -> DiceSetStore:
        """With all that play has taught so far."""
        self._learning.wait()
        return self._store

    @property
    def chosen(self) -> str | None:
        """None if that set is deleted: each game then uses its own, until it is brought back."""
        return self.store.find(self._choice or "")

    def name_in_use(self, game: AnyGame | None = None) -> str | None:
        """The game's own set is named even if it has no file yet."""
        return self.name_among(self.store, game or self.game)

    def name_among(self, sets: DiceSetStore, game: AnyGame | None) -> str | None:
        own = str(game.title) if game else None
        return sets.find(self._choice or "") or sets.find(own or "") or own

    def set_in_use(self, game: AnyGame | None = None) -> DiceSet | None:
        """None until there is a file. Raises `BadSet` if that cannot be opened."""
        name = self.name_in_use(game)
        return self._store.open(name) if name and name in self._store else None

    def taught_faces(self, game: AnyGame | None = None) -> tuple[str, ...]:
        try:
            dice_set = self.set_in_use(game)
        except BadSet:
            return ()
        return dice_set.faces if dice_set else ()

    def reader(self, game: AnyGame | None = None) -> DiceReader:
        """The same one until the set changes. It waits for learning, so no listener may call it."""
        try:
            dice_set = self.set_in_use(game)
        except BadSet as error:
            if self.chosen:
                raise StoreFault(verbatim(str(error))) from error
            # Nobody asked for the game's own set, so its damage must not stop play.
            dice_set = None
        return self.reader_of(dice_set)

    def reader_of(self, dice_set: DiceSet | None) -> DiceReader:
        name = dice_set.name if dice_set else None
        with self._fitting:
            if name not in self._readers or self._readers[name][0] != dice_set:
                try:
                    self._readers[name] = dice_set, DiceReader(dice_set=dice_set, model=self.model)
                except BadModel as error:
                    raise StoreFault(verbatim(str(error))) from error
            return self._readers[name][1]

    def use(self, name: str | None) -> None:
        """For every game. With None, each uses its own."""
        self._learning.wait()
        with self._fitting:
            self._settings.save(ReadingSettings(dice_set=name))
            self._choice = name
            self._readers.clear()
        self._signals.send(TEACHING)

    def follow(self, game: AnyGame | None) -> None:
        """Call it when another game comes on the table."""
        self.game = game
        self._signals.send(TEACHING)

    def change_later(self, change: Callable[[DiceSetStore], None]) -> None:
        """Changes run in order, on a thread of their own. Call it under the table's lock."""
        self._learning.submit(partial(change, self._store))
