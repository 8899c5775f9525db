import json
import subprocess

import cv2
import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from dicekeeper.vision.pictures import encode_jpeg, load_picture
from tests.support.camera import frames_of_a_throw, photo_of, write_video


@pytest.fixture(autouse=True)
def rolls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "rolls"
    (folder / "día 2").mkdir(parents=True)
    (folder / "roll 2.JPG").write_bytes(encode_jpeg(photo_of(["5", "1", "3"])))
    (folder / "roll 10.jpg").write_bytes(encode_jpeg(photo_of([])))
    (folder / "día 2" / "roll 2.png").write_bytes(cv2.imencode(".png", photo_of(["2"]))[1])
    for other in ("notes.txt", "Thumbs.db", "._roll 2.JPG", ".DS_Store"):
        (folder / other).write_bytes(b"\0\5\x16\7 not a photo")
    return folder


def read(*arguments, given=None):
    return CliRunner().invoke(main, ["read", *map(str, arguments)], given, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def faces(line):
    return sorted(die["face"] for die in line["dice"])


def test_a_folder_is_summed_up_without_its_other_files():
    result = read("./rolls")
    assert result.stdout.replace("\\", "/").splitlines() == [
        "./rolls/día 2/roll 2.png: 2 (1 die)",
        "./rolls/roll 2.JPG: 1, 3, 5 (3 dice, total 9)",
        "./rolls/roll 10.jpg: no dice",
    ]
    assert (result.exit_code, result.stderr) == (0, "")


def test_json_is_as_the_contract_says():
    (line,) = lines(read("./rolls//roll 2.JPG", "--json"))
    assert {**line, "dice": faces(line)} == {
        "source": "./rolls//roll 2.JPG",
        "width": 640,
        "height": 360,
        "tilt": None,
        "dice": ["1", "3", "5"],
    }
    die = line["dice"][0]
    assert list(die) == ["box", "kind", "face", "colour", "confidence", "sure", "cocked"]
    assert 35 < die["box"][2] - die["box"][0] < 70


def test_bad_files_are_named_and_do_not_stop_the_rest(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(99))
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile cut.mp4\n")
    bad = ["gone.jpg", "rolls/notes.txt", "empty", "cut.mp4", "list.mp4", "x" * 300]
    result = read(*bad, "rolls/roll 2.JPG", "--json")
    assert (result.exit_code, len(lines(result))) == (2, 1)
    assert sorted(line.split()[1] for line in result.stderr.splitlines()) == sorted(bad)
    assert "list.mp4 is not a picture or a video" in result.stderr


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        (["--set", "mine"], "no dice set called “mine”"),
        (["--model", "rolls/notes.txt"], "notes.txt"),
        (["--annotate", "rolls/notes.txt/out"], "cannot be made"),
    ],
)
def test_a_bad_option_stops_before_anything_is_read(option, cause):
    result = read("rolls", *option)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_drawings_overwrite_no_photo_and_are_not_read_again(rolls):
    photo = (rolls / "roll 2.JPG").read_bytes()
    for _ in range(2):
        assert len(read("rolls", "--annotate", "rolls").stdout.splitlines()) == 3
    drawings = sorted(path.name for path in rolls.glob("*.read.jpg"))
    assert drawings == ["roll 10.read.jpg", "roll 2 (2).read.jpg", "roll 2.read.jpg"]
    assert (rolls / "roll 2.JPG").read_bytes() == photo
    drawn = cv2.absdiff(load_picture(rolls / drawings[1]), load_picture(rolls / "roll 2.JPG"))
    assert (drawn.max(2) > 80).sum() > 500


def test_a_rotated_phone_video_of_uneven_rate_is_read_upright_and_on_its_own_clock(program):
    ffmpeg = [program("ffmpeg", "apt install ffmpeg"), "-v", "error"]
    bare, tumbling, lying = frames_of_a_throw(["2", "4", "5"])
    slow_start = f"setpts='(N+2*min(N,{len(bare)}))/15/TB'"
    encode = f"-f mjpeg -r 15 -i - -vf transpose=1,{slow_start} -fps_mode vfr -preset ultrafast"
    jpegs = b"".join(bare + tumbling + lying)
    subprocess.run([*ffmpeg, *encode.split(), "-crf", "15", "raw.mp4"], input=jpegs, check=True)
    subprocess.run([*ffmpeg, "-i", "raw.mp4", "-c", "copy", "-f", "mov", "a.jpg"], check=True)
    mark_as_turned_left("a.jpg")
    (line,) = lines(read("a.jpg", "--json"))
    assert (line["width"], line["height"], faces(line)) == (640, 360, ["2", "4", "5"])
    assert all(die["box"][2] < 330 for die in line["dice"])
    assert 0 <= line["time"] - (3 * len(bare) + len(tumbling)) / 15 < 0.4


def mark_as_turned_left(name):
    """In the track header's matrix, as a phone does. FFmpeg's flag for it differs by version."""
    with open(name, "r+b") as file:  # noqa: PTH123
        file.seek(file.read().rindex(b"tkhd") + 44)
        for value in (0, -0x10000, 0, 0x10000, 0):
            file.write(value.to_bytes(4, "big", signed=True))


def test_a_real_video_prints_its_one_roll_with_no_doubt_and_the_tilt_it_measured(photos):
    (line,) = lines(read(photos / "test" / "videos" / "throw_1.mp4", "--json"))
    assert (line["width"], line["height"], faces(line)) == (1080, 2224, list("11234"))
    assert (line["doubts"], 0 <= line["tilt"] < 45) == ([], True)


def test_a_video_says_its_doubts_in_both_outputs(tmp_path):
    bare, _, lying = frames_of_a_throw(["2", "4", "5"])
    write_video(tmp_path / "a.avi", bare + lying * 3)
    (line,) = lines(read("a.avi", "--json"))
    assert (faces(line), line["doubts"]) == (["2", "4", "5"], ["unseen"])
    assert read("a.avi").stdout.endswith("(3 dice, total 11); in doubt: not seen rolling\n")


def test_a_tilt_is_given_or_measured_from_all_the_photos(tmp_path):
    for seed in range(3):
        photo = photo_of(["1", "4", "6"], seed, tilt=28)
        (tmp_path / f"{seed}.jpg").write_bytes(encode_jpeg(photo))
    (given,) = lines(read("0.jpg", "--json", "--tilt", "40"))
    measured = lines(read("0.jpg", "1.jpg", "2.jpg", "--json", "--tilt", "auto"))
    assert given["tilt"] == 40
    assert [line["tilt"] for line in measured] == [pytest.approx(40, abs=8)] * 3
    assert {tuple(faces(line)) for line in (given, *measured)} == {("1", "4", "6")}


def test_a_picture_on_standard_input_is_read_like_a_file(rolls, tmp_path):
    photo = (rolls / "roll 2.JPG").read_bytes()
    result = read(
        "-", "rolls/roll 2.JPG", "--json", "--tilt", "auto", "--annotate", ".", given=photo
    )
    piped, named = lines(result)
    assert piped == {**named, "source": "-"}
    assert (tmp_path / "standard input.read.jpg").is_file()


@pytest.mark.parametrize(
    ("given", "cause"),
    [(b"", "is empty"), (b"words", "is not a picture"), (bytes(2000), "is larger than")],
)
def test_bad_standard_input_is_named_and_does_not_stop_the_rest(monkeypatch, given, cause):
    monkeypatch.setattr("dicekeeper.commands.read.LARGEST_INPUT", 1000)
    result = read("-", "rolls/roll 2.JPG", "--json", given=given)
    assert (result.exit_code, len(lines(result))) == (2, 1)
    assert f"Standard input {cause}" in result.stderr
