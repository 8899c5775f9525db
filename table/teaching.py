"""Teaching at the table. The set being taught is the set in use, so each lesson shows at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.refusals import IllegalMove, Malformed
from engine.text import Text
from table.refusals import NotFound, StoreFault, TooLarge
from table.table import Table
from vision.dice import Image
from vision.teaching import BadSet, DiceSet, NoSuchSet, unpacked
from vision.teaching.dice_set import MOST_EXAMPLES
from vision.teaching.faults import BadName, NotSaved, SetFull
from vision.teaching.lessons import examples_in
from vision.teaching.names import LONGEST_NAME

TEACHING = "teaching"
"""The topic that is sent when a set changes."""


class Teaching:
    def __init__(self, table: Table) -> None:
        self._reading, self._signals = table.reading, table.signals
        self._shelf = table.reading.shelf

    @property
    def names(self) -> list[str]:
        return self._shelf.names()

    @property
    def name_in_use(self) -> str | None:
        return self._reading.set_name if self._reading.set_name in self.names else None

    def in_use(self) -> DiceSet:
        if self.name_in_use is None:
            raise IllegalMove(Text("Name a new dice set first, or choose one."))
        with _as_refusals():
            return self._shelf.open(self.name_in_use)

    def use(self, name: str | None) -> None:
        with _as_refusals():
            self._reading.use(name and self._shelf.open(name).name)
        self._signals.send(TEACHING)

    def begin(self, name: str) -> None:
        with _as_refusals():
            self.use(self._shelf.add(DiceSet(name)).name)

    def take_in(self, archive: bytes) -> None:
        """A set of the same name gains the archive's examples, and keeps its own."""
        with _as_refusals():
            self.use(self._shelf.add(unpacked(archive, "The file")).name)

    def learn(self, face: str, image: Image) -> int:
        """Gives the number of dice that it found."""
        name = self.in_use().name
        with _as_refusals():
            examples = examples_in(image, face, self._reading.reader())
            if not examples:
                raise IllegalMove(Text("No die is in the picture. Put one where it can be seen."))
            self.use(self._shelf.add(DiceSet(name, tuple(examples))).name)
        return len(examples)

    def forget(self, example_ids: list[str]) -> None:
        with _as_refusals():
            self.use(self._shelf.remove_examples(self.in_use().name, example_ids).name)

    def discard(self) -> None:
        """Also removes a set that can no longer be opened."""
        with _as_refusals():
            if name := self.name_in_use:
                self._shelf.remove(name)
        self.use(None)


@contextmanager
def _as_refusals() -> Iterator[None]:
    try:
        yield
    except BadName as error:
        words = Text(
            "A name needs 1 to {most} letters, and cannot be “unknown”.", most=LONGEST_NAME
        )
        raise Malformed(words) from error
    except SetFull as error:
        words = Text("A set holds {most} examples at most. Remove some first.", most=MOST_EXAMPLES)
        raise TooLarge(words) from error
    except NoSuchSet as error:
        raise NotFound(Text("There is no dice set of that name.")) from error
    except NotSaved as error:
        raise StoreFault(Text("The dice set was not saved. {why}", why=str(error))) from error
    except BadSet as error:
        raise Malformed(Text("The dice set cannot be used. {why}", why=str(error))) from error
