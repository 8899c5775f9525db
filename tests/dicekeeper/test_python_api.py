"""`import dicekeeper`, as the README and docs/python.md show it."""

import io
import json
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

import dicekeeper
from dicekeeper.cli import main
from dicekeeper.vision.practice.rows import dice_in_rows
from tests.installing.users_project import write_a_users_project

ROOT = Path(__file__).parents[2]
FACES = ["2", "5", "3"]


@pytest.fixture
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("roll.jpg", dice_in_rows(FACES))
    return tmp_path / "roll.jpg"


@pytest.mark.parametrize(
    ("page", "printed"),
    [("README.md", "d6 2 True\nd6 5 True\nd6 3 True\n"), ("docs/python.md", "Total: 10\n")],
)
def test_the_example_in_the_docs_runs(photo, capsys, page, printed):
    exec(re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1], {})
    assert capsys.readouterr().out == printed


def test_it_reads_what_the_command_reads(photo):
    printed = json.loads(CliRunner().invoke(main, ["read", "--json", "roll.jpg"]).stdout)["dice"]
    assert json.loads(json.dumps([asdict(die) for die in dicekeeper.read(photo)])) == printed


@pytest.mark.parametrize(
    "given",
    [
        str,
        Path.read_bytes,
        lambda path: io.BytesIO(path.read_bytes()),
        lambda path: PIL.Image.open(io.BytesIO(path.read_bytes())),
        lambda path: cv2.imread(str(path), cv2.IMREAD_GRAYSCALE),
        lambda path: cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2BGRA),
        lambda path: np.asfortranarray(cv2.imread(str(path))),
    ],
    ids=["name", "bytes", "file", "pillow", "grey", "four channels", "not contiguous"],
)
def test_a_picture_may_come_in_any_usual_form(photo, given):
    assert [die.face for die in dicekeeper.read(given(photo))] == FACES


def test_a_pillow_image_keeps_its_colours(photo):
    with PIL.Image.open(photo) as image:
        assert dicekeeper.read(image) == dicekeeper.read(photo)


@pytest.mark.parametrize(
    ("picture", "error", "words"),
    [
        ("nowhere.jpg", dicekeeper.BadPicture, "nowhere.jpg cannot be opened"),
        (b"a shopping list", dicekeeper.BadPicture, "not a picture"),
        (np.zeros((9, 9, 3)), dicekeeper.BadPicture, "float64"),
        (np.zeros((3, 9, 9), np.uint8), dicekeeper.BadPicture, r"shape \(3, 9, 9\)"),
        (np.zeros((0, 9, 3), np.uint8), dicekeeper.BadPicture, "shape"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(picture, error, words):
    with pytest.raises(error, match=words):
        dicekeeper.read(picture)


@pytest.mark.parametrize("side", [1, 7])
def test_a_tiny_picture_has_no_dice(side):
    assert dicekeeper.read(np.zeros((side, side, 3), np.uint8)) == []


def test_it_reads_with_a_taught_set_and_names_one_that_is_missing(photo):
    with pytest.raises(dicekeeper.BadSet, match="no dice set called “Runes”"):
        dicekeeper.read(photo, dice_set="Runes")
    Path("taught/moon").mkdir(parents=True)
    cv2.imwrite("taught/moon/1.png", dice_in_rows(["5"] * 5))
    assert CliRunner().invoke(main, ["teach", "Runes", "taught"]).exit_code == 0
    assert [die.face for die in dicekeeper.read(photo, dice_set="Runes")] == ["2", "moon", "3"]


@pytest.mark.parametrize("arguments", [("main.py",), ("-m", "dicekeeper", "read", "roll.jpg")])
def test_it_works_beside_a_users_own_modules_of_the_same_names(photo, monkeypatch, arguments):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    write_a_users_project()
    printed = subprocess.check_output([sys.executable, *arguments], text=True)
    assert sorted(re.findall(r"\d", printed)[:3]) == sorted(FACES)


def test_importing_it_loads_no_library():
    script = "import dicekeeper, sys; print({'cv2', 'numpy', 'flask'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
