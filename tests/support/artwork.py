"""The icons and fonts that renders are made from, fetched once for all test processes."""

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def library(program):
    pytest.importorskip("moderngl", reason="The train extra is missing: python run.py test")
    program("npm", "install Node.js")
    from dicekeeper.vision.training.art.library import Library
    from dicekeeper.vision.training.cache import cache_folder

    def load(split):
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "tests.lock"):
            return Library.load(split, cache_folder())

    return load
