"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from engine.text import Text
from table.refusals import StoreFault


def write_atomically(path: Path, data: bytes) -> None:
    """Only its owner can read the file, as some hold tokens and passwords."""
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".draft-", delete=False) as file:
            draft = Path(file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft is not None:
            with suppress(OSError):
                draft.unlink()
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> StoreFault:
    return StoreFault(
        Text(
            "{file} cannot be written: {cause}. Free some space, or check its permissions.",
            file=str(path),
            cause=error.strerror or str(error),
        )
    )
