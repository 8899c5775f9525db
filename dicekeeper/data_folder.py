"""Where games, dice sets and settings live."""

import os
from pathlib import Path

import platformdirs

from dicekeeper.cli_common import BadInput


def data_folder_path() -> Path:
    """The platform's user data folder, or DICEKEEPER_HOME."""
    if chosen := os.environ.get("DICEKEEPER_HOME", "").strip():
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("dicekeeper", appauthor=False)


def data_folder() -> Path:
    """The same, made if it is missing."""
    folder = data_folder_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"The data folder {folder} cannot be made: {error.strerror}. "
            "Set DICEKEEPER_HOME to a folder that you can write to."
        ) from error
    return folder
