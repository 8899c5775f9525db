"""What the commands that need the `train` extra have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicekeeper.errors import BadInput


@contextmanager
def train_extra() -> Iterator[None]:
    """Import `vision.training` inside this, so that playing never needs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BadInput(
            f"This command needs {error.name}, which comes with the train extra. "
            "In a clone, `python run.py train` and `python run.py render` install it."
        ) from error
    except (ValueError, OSError) as error:
        raise BadInput(str(error)) from error
