import subprocess

import pytest


@pytest.fixture(scope="session")
def committed(program, pytestconfig):
    """The files of the last commit that are still there, relative to the checkout."""
    git, root = program("git", "sudo apt install git"), pytestconfig.rootpath
    if not (root / ".git").exists():
        pytest.skip("This is no git checkout: clone the repository.")
    listing = [git, "ls-tree", "-r", "-z", "--name-only", "HEAD"]
    names = subprocess.check_output(listing, cwd=root, encoding="utf-8").split("\0")
    return [name for name in names if (root / name).is_file()]
