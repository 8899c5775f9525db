"""What an owner does with dice sets. Each action names its set, as the one in use may change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dicekeeper.engine.data import quoted
from dicekeeper.engine.refusals import IllegalMove, Malformed
from dicekeeper.engine.text import Text
from dicekeeper.table.notifications import TEACHING
from dicekeeper.table.refusals import NotFound, StoreFault, TooLarge
from dicekeeper.table.table import Table
from dicekeeper.vision.dice import Image
from dicekeeper.vision.teaching import BadSet, DiceSet, NoSuchSet, unpacked
from dicekeeper.vision.teaching.dice_set import MOST_EXAMPLES
from dicekeeper.vision.teaching.errors import BadName, NotSaved, SetFull
from dicekeeper.vision.teaching.example import examples_in
from dicekeeper.vision.teaching.names import LONGEST_NAME


class DiceSetEditor:
    def __init__(self, table: Table) -> None:
        self._dice_sets, self._signals = table.dice_sets, table.signals
        self._sets = table.dice_sets.store

    def open(self, name: str) -> DiceSet:
        """The own set of the table's game is empty until it has learned something."""
        if name == self._dice_sets.name_in_use() and name not in self._sets:
            return DiceSet(name)
        with _as_refusals(name):
            return self._sets.open(name)

    def use(self, name: str | None) -> None:
        """For every game. With no name, each game uses its own."""
        with _as_refusals(name or ""):
            self._dice_sets.use(self._sets.open(name).name if name else None)

    def begin(self, name: str) -> None:
        with _as_refusals(name):
            self.use(self._sets.add(DiceSet(name)).name)

    def import_set(self, archive: bytes) -> None:
        """A set of the same name gains the pictures that it lacks, and keeps its own faces."""
        with _as_refusals():
            theirs = unpacked(archive, "The file")
            # With no origin they count as taught on purpose, so play never replaces them.
            examples = tuple(replace(example, origin="") for example in theirs.examples)
            self.use(self._sets.merge(replace(theirs, examples=examples)).name)

    def learn(self, name: str, face: str, image: Image) -> int:
        """Gives the number of dice that it found."""
        known = self.open(name)
        with self._changing(name):
            examples = examples_in(image, face, self._dice_sets.reader_of(known))
            if not examples:
                raise IllegalMove(Text("No die is in the picture. Put one where it can be seen."))
            self._sets.add(DiceSet(known.name, tuple(examples)))
        return len(examples)

    def forget(self, name: str, example_ids: list[str]) -> None:
        with self._changing(name):
            self._sets.remove_examples(name, example_ids)

    def delete(self, name: str) -> None:
        """Also a set that can no longer be opened."""
        with self._changing(name):
            self._sets.delete(name)

    def restore(self, deleted_id: str) -> None:
        with self._changing():
            self._sets.restore(deleted_id)

    @contextmanager
    def _changing(self, name: str = "") -> Iterator[None]:
        with _as_refusals(name):
            yield
        self._signals.send(TEACHING)


@contextmanager
def _as_refusals(name: str = "") -> Iterator[None]:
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
        words = Text("There is no dice set called “{name}”.", name=quoted(name))
        raise NotFound(words if name else Text("There is no such dice set.")) from error
    except NotSaved as error:
        raise StoreFault(Text("The dice set was not saved. {why}", why=str(error))) from error
    except BadSet as error:
        raise Malformed(Text("The dice set cannot be used. {why}", why=str(error))) from error
