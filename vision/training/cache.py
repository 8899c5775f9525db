"""Where downloaded artwork is kept. All of it can be fetched again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("DICEKEEPER_CACHE") or user_cache_path("dicekeeper"))
