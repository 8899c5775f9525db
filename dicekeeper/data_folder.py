"""Where games, dice sets and settings live."""

import os
from pathlib import Path

import platformdirs

from dicekeeper.commands.common import BadInput


def data_folder() -> Path:
    """The platform's user data folder, or DICEKEEPER_HOME. It is made if it is missing."""
    chosen = os.environ.get("DICEKEEPER_HOME", "").strip()
    usual = platformdirs.user_data_path("dicekeeper", appauthor=False)
    folder = Path(chosen).expanduser() if chosen else usual
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"The data folder {folder} cannot be made: {error.strerror}. "
            "Set DICEKEEPER_HOME to a folder that you can write to."
        ) from error
    return folder
