import json

import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from dicekeeper.data_folder import data_folder
from dicekeeper.vision.pictures import encode_jpeg
from dicekeeper.vision.teaching import DiceSetStore


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.fixture
def face_photos(tmp_path, strange_dice):
    for name, face in {"Zigzag": "zigzag", "escalón": "ladder"}.items():
        (tmp_path / "photos" / name).mkdir(parents=True)
        (tmp_path / "photos" / name / "IMG 1.JPG").write_bytes(
            encode_jpeg(strange_dice([face] * 5))
        )
        (tmp_path / "photos" / name / ".DS_Store").write_bytes(b"\0")
    return tmp_path / "photos"


def test_a_taught_set_reads_new_photos(face_photos, tmp_path, strange_dice):
    (face_photos / "Zigzag" / "notes.txt").write_text("mine")
    taught = run("teach", "Runes", face_photos)
    assert taught.exit_code == 0
    assert "zigzag   5 of 5 right" in taught.stdout
    assert "notes.txt" in taught.stderr

    (tmp_path / "roll.jpg").write_bytes(encode_jpeg(strange_dice(["ladder", "zigzag"], seed=5)))
    read = json.loads(run("read", "--json", "--set", "runes", tmp_path / "roll.jpg").stdout)
    assert [die["face"] for die in read["dice"]] == ["escalón", "zigzag"]


def test_teaching_again_adds_unless_told_to_replace(face_photos):
    run("teach", "Runes", face_photos)
    (face_photos / "escalón").rename(face_photos.parent / "aside")
    run("teach", "Runes", face_photos)
    assert DiceSetStore(data_folder() / "sets").open("Runes").faces == ("zigzag", "escalón")
    run("teach", "Runes", face_photos, "--replace")
    assert DiceSetStore(data_folder() / "sets").open("Runes").faces == ("zigzag",)


def test_a_face_with_no_dice_stops_the_command_and_saves_nothing(face_photos):
    (face_photos / "empty").mkdir()
    result = run("teach", "Runes", face_photos)
    assert result.exit_code == 2
    assert f"No die was found in {face_photos / 'empty'}" in result.stderr
    assert DiceSetStore(data_folder() / "sets").names() == []


@pytest.mark.parametrize(
    ("folder", "cause"),
    [("gone", "cannot be opened"), ("Zigzag", "a folder of photos for each face")],
)
def test_a_wrong_folder_is_explained(face_photos, folder, cause):
    result = run("teach", "Runes", face_photos / folder)
    assert result.exit_code == 2
    assert cause in result.stderr
