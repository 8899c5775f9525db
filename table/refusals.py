"""The table's own errors, beside the engine's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dicekeeper.engine.refusals import IllegalMove, Refusal
from dicekeeper.engine.text import Text


class NotFound(Refusal):
    code = "not-found"


class Stale(Refusal):
    """The request answers a question that is no longer being asked."""

    code = "stale"


class Forbidden(Refusal):
    code = "forbidden"


class TooLarge(Refusal):
    code = "too-large"


class Conflict(IllegalMove):
    """A correction would make a later move impossible."""

    code = "conflict"


class StoreFault(Refusal):
    """The data folder cannot be read or written."""

    code = "storage"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a fault of the disk into a refusal that names this file or folder."""
    try:
        yield
    except OSError as error:
        raise StoreFault(
            Text(
                "{file} cannot be written: {cause}. Free some space, or check its permissions.",
                file=str(path),
                cause=error.strerror or str(error),
            )
        ) from error


def cannot_read(file: Text, error: OSError) -> Text:
    return Text("{file} cannot be read: {cause}.", file=file, cause=error.strerror or str(error))
