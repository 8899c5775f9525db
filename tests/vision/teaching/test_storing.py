import contextlib
import io
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekeeper.vision.dice import Box
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.teaching import (
    BadSet,
    DiceSet,
    DiceSetStore,
    Example,
    NoSuchSet,
    packed,
    unpacked,
)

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
    sets = DiceSetStore(tmp_path / "sets")
    sets.add(DiceSet(name, (example("axe"),)))
    assert sets.names() == [name]
    assert sets.open(name.upper()).faces == ("axe",)
    assert [file.parent for file in tmp_path.rglob("*.zip")] == [tmp_path / "sets"]


def test_adding_to_a_set_loses_nothing_and_doubles_nothing(tmp_path):
    sets = DiceSetStore(tmp_path)
    sets.add(DiceSet("Mine", (example("axe", 1), example("axe", 2))))
    sets.add(DiceSet(" mine ", (example("bow", 2), example("bow", 3))))
    assert [each.face for each in sets.open("Mine").examples] == ["axe", "bow", "bow"]


def test_examples_and_sets_can_be_removed(tmp_path):
    sets = DiceSetStore(tmp_path)
    sets.add(DiceSet("Mine", (example("axe", 1), example("bow", 2))))
    sets.add(DiceSet("Yours"))
    assert sets.remove_examples("Mine", [example("axe", 1).id]).faces == ("bow",)
    sets.delete("Mine")
    with pytest.raises(NoSuchSet, match="There are: Yours"):
        sets.open("Mine")


def test_a_copied_file_is_a_set_of_its_own(tmp_path):
    sets = DiceSetStore(tmp_path)
    sets.add(DiceSet("Blue", (example("axe", 1),)))
    blue = (tmp_path / "set-Blue.zip").read_bytes()
    shutil.copy(tmp_path / "set-Blue.zip", tmp_path / "set-Red.zip")
    assert sets.add(DiceSet("Red", (example("bow", 2),))).name == "Red"
    assert (tmp_path / "set-Blue.zip").read_bytes() == blue
    assert DiceSetStore(tmp_path).open("red").faces == ("axe", "bow")


@pytest.mark.parametrize("name", ["x" * 41, "", "%0A", "%07bell", "blue%20"])
def test_a_file_with_an_unusable_name_is_named_and_disturbs_no_other(tmp_path, name):
    sets = DiceSetStore(tmp_path)
    sets.add(DiceSet("Blue", (example("axe", 1),)))
    odd = tmp_path / f"set-{name}.zip"
    odd.write_bytes(FORMAT_1.read_bytes())
    (tmp_path / "set-folder.zip").mkdir()
    assert (sets.names(), sets.misnamed()) == (["Blue"], [odd])
    assert sets.add(DiceSet("Blue", (example("bow", 2),))).faces == ("axe", "bow")
    with pytest.raises(NoSuchSet, match=f"{odd.name} is not used"):
        sets.open("Runas")


def test_a_file_that_another_program_changed_is_read_again(tmp_path):
    ours, theirs = DiceSetStore(tmp_path), DiceSetStore(tmp_path)
    ours.add(DiceSet("Mine", (example("axe", 1),)))
    theirs.add(DiceSet("Mine", (example("bow", 2),)))
    assert ours.open("Mine").faces == ("axe", "bow")


def test_merging_keeps_the_owners_faces(tmp_path):
    sets = DiceSetStore(tmp_path)
    sets.add(DiceSet("Mine", (example("axe", 1),)))
    merged = sets.merge(DiceSet("MINE", (example("bow", 1), example("cat", 2))))
    assert merged == DiceSet("Mine", (example("axe", 1), example("cat", 2)))


def test_a_deleted_set_comes_back_whole_and_joins_a_newer_one_of_its_name(tmp_path):
    sets = DiceSetStore(tmp_path)
    first = sets.add(DiceSet("a/b", (example("axe", 1),)))
    sets.replace(DiceSet("A/B", (example("bow", 2),)))
    sets.delete("a/b")
    second, oldest = sets.deleted()
    assert sets.open(sets.restore(oldest.id)) == first
    assert sets.open(sets.restore(second.id)).faces == ("axe", "bow")
    assert sets.deleted() == []


def test_the_last_twenty_deleted_sets_are_kept(tmp_path):
    sets = DiceSetStore(tmp_path)
    for number in range(22):
        sets.delete(sets.add(DiceSet(str(number))).name)
    assert [each.name for each in sets.deleted()] == [str(n) for n in range(21, 1, -1)]


def test_past_a_limit_old_examples_from_play_give_way_and_taught_ones_never():
    taught = [Example("axe", b"%d" % number) for number in range(997)]
    rare, *common = (Example(face, b"x", f"{n}") for n, face in enumerate("abbb"))
    full = DiceSet("Mine", (*taught, rare)).with_examples(common)
    assert full.examples == (*taught, rare, *common[1:])
    many = [Example("b", b"", f"{number}") for number in range(302)]
    assert DiceSet("Mine").with_examples(many).examples == tuple(many[2:])
    with pytest.raises(BadSet, match="1000 examples at most"):
        full.with_examples(Example("cat", b"cat %d" % number) for number in range(4))


def test_a_damaged_set_is_reported_and_never_written_over(tmp_path):
    sets = DiceSetStore(tmp_path)
    sets.add(DiceSet("Mine", (example("axe"),)))
    (file,) = tmp_path.glob("*.zip")
    file.write_bytes(damaged := file.read_bytes()[:-30])
    with pytest.raises(BadSet, match="damaged"):
        sets.add(DiceSet("Mine", (example("bow", 9),)))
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
