import json

import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from dicekeeper.vision.pictures import encode_jpeg
from dicekeeper.vision.practice.rows import dice_in_rows


@pytest.fixture
def evaluate(tmp_path):
    """Two pictures of a 2 and a 5. The label of the second calls its 5 a 6."""
    folder = tmp_path / "mine"
    folder.mkdir()
    with (folder / "labels.jsonl").open("w") as labels:
        for name, faces in {"good.jpg": "25", "bad.jpg": "26"}.items():
            (folder / name).write_bytes(encode_jpeg(dice_in_rows(["2", "5"], 48, (400, 200))))
            dice = [
                {"box": [x, 70, x + 60, 130], "face": f}
                for x, f in zip((70, 270), faces, strict=True)
            ]
            print(json.dumps({"image": name, "dice": dice}), file=labels)

    def run(*options, on=folder):
        arguments = ["evaluate", str(on), "--mistakes", str(tmp_path / "drawn"), *options]
        return CliRunner().invoke(main, arguments)

    return run


def test_figures_are_printed_and_only_mistakes_are_drawn(evaluate, tmp_path):
    lines = [line.split() for line in evaluate().stdout.splitlines()]
    assert ["right", "75.0%", "3", "of", "4"] in lines
    assert ["silent", "25.0%", "1", "of", "4"] in lines
    assert [file.name for file in (tmp_path / "drawn/mine").iterdir()] == ["bad.mistake.jpg"]


def test_boxes_turn_with_their_picture(evaluate):
    figures = json.loads(evaluate("--json", "--rotations", "5").stdout)
    assert (figures["found"], figures["right"]) == (
        {"part": 20, "whole": 20},
        {"part": 15, "whole": 20},
    )


def test_a_folder_without_labels_is_refused(evaluate, tmp_path):
    result = evaluate(on=tmp_path / "nowhere")
    assert result.exit_code == 2
    assert "no labels.jsonl in" in result.stderr


def test_a_missing_picture_is_named(evaluate, tmp_path):
    (tmp_path / "mine/bad.jpg").unlink()
    result = evaluate()
    assert result.exit_code == 2
    assert "bad.jpg" in result.stderr


def test_the_tilt_is_given_or_measured_and_is_reported(evaluate, tmp_path):
    (tmp_path / "mine/good.jpg").write_bytes(encode_jpeg(dice_in_rows("123456")))

    def tilt(*options):
        return json.loads(evaluate("--json", *options).stdout)["tilt"]

    assert (tilt(), tilt("--tilt", "15")) == (None, 15)
    assert 0 <= tilt("--tilt", "auto") < 20
    assert evaluate("--tilt", "15").stdout.startswith("mine, tilt 15 degrees")


def test_turned_pictures_cannot_have_a_tilt(evaluate):
    result = evaluate("--tilt", "auto", "--rotations", "4")
    assert result.exit_code == 2
    assert "not both" in result.stderr
