import contextlib
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.dice import Box
from vision.reading import DiceReader
from vision.teaching import BadSet, DiceSet, Example, NoSuchSet, Shelf, packed, unpacked

FORMAT_1 = Path(__file__).with_name("format-1.zip")


def example(face, shade=0):
    return Example.cut(face, np.full((60, 60, 3), shade, np.uint8), Box(10, 10, 50, 50))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def manifest(picture="a.png", **more):
    return json.dumps({"name": "Mine", "examples": [{"face": " Axe", "picture": picture}], **more})


def test_a_set_of_format_1_opens_and_reads_with_todays_model(strange_dice):
    stored = unpacked(FORMAT_1.read_bytes(), "the fixture")
    assert (stored.name, stored.faces, len(stored.examples)) == ("Runas", ("zigzag", "escalón"), 6)
    dice = DiceReader(stored).read(strange_dice(["ladder", "zigzag"], seed=8))
    assert [die.face for die in dice] == ["escalón", "zigzag"]


@pytest.mark.parametrize(
    "name", ["Mis dados ñ", "../../up", "a/b\\c:d", "con", "100%25", ".", "🎲" * 40]
)
def test_any_name_is_kept_and_stays_in_the_folder(tmp_path, name):
    shelf = Shelf(tmp_path / "sets")
    shelf.add(DiceSet(name, (example("axe"),)))
    assert shelf.names() == [name]
    assert shelf.open(name.upper()).faces == ("axe",)
    assert [file.parent for file in tmp_path.rglob("*.zip")] == [tmp_path / "sets"]


def test_adding_to_a_set_loses_nothing_and_doubles_nothing(tmp_path):
    shelf = Shelf(tmp_path)
    shelf.add(DiceSet("Mine", (example("axe", 1), example("axe", 2))))
    shelf.add(DiceSet(" mine ", (example("bow", 2), example("bow", 3))))
    assert [each.face for each in shelf.open("Mine").examples] == ["axe", "bow", "bow"]


def test_examples_and_sets_can_be_removed(tmp_path):
    shelf = Shelf(tmp_path)
    shelf.add(DiceSet("Mine", (example("axe", 1), example("bow", 2))))
    shelf.add(DiceSet("Yours"))
    assert shelf.remove_examples("Mine", [example("axe", 1).id]).faces == ("bow",)
    shelf.remove("Mine")
    with pytest.raises(NoSuchSet, match="There are: Yours"):
        shelf.open("Mine")


def test_a_damaged_set_is_reported_and_never_written_over(tmp_path):
    shelf = Shelf(tmp_path)
    shelf.add(DiceSet("Mine", (example("axe"),)))
    (file,) = tmp_path.glob("*.zip")
    file.write_bytes(damaged := file.read_bytes()[:-30])
    with pytest.raises(BadSet, match="damaged"):
        shelf.add(DiceSet("Mine", (example("bow", 9),)))
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_set_that_was_unzipped_edited_and_zipped_again_opens(encoding):
    members = {
        "Mine/set.json": manifest().replace(",", ",\r\n").encode(encoding),
        "Mine/a.png": example("axe").png,
        "__MACOSX/Mine/._set.json": b"\0",
    }
    assert unpacked(zipped(members), "x") == DiceSet("Mine", (example("axe"),))


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"readme.txt": ""}, "no set.json"),
        ({"set.json": "{"}, "Invalid JSON"),
        ({"set.json": '{"format": 2}'}, "newer Dicekeeper"),
        ({"set.json": manifest("../../etc/a.png")}, "missing from it"),
        ({"set.json": manifest(), "a.png": b"\x80\x04pickle"}, "not a PNG"),
        ({"set.json": manifest(), "a.png": example("axe").png[:60]}, "a.png"),
        ({"set.json": manifest(), "a.png": bytes(50 * 2**20)}, "over 256 KB"),
        ({"set.json": manifest(name=""), "a.png": example("axe").png}, "A name needs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_with_its_cause(members, cause):
    with pytest.raises(BadSet, match=f"theirs.zip.*{cause}"):
        unpacked(zipped(members), "theirs.zip")


WHOLE = DiceSet("Mine", (example("axe", 5),))


@given(st.dictionaries(st.integers(0, len(packed(WHOLE)) - 1), st.integers(0, 255), max_size=4))
def test_a_corrupted_archive_is_refused_or_opens_whole(changes):
    data = bytearray(packed(WHOLE))
    for place, byte in changes.items():
        data[place] = byte
    with contextlib.suppress(BadSet):
        assert unpacked(bytes(data), "x") == WHOLE
