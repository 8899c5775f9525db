import os

import pytest

from dicekeeper.system.files import NamedFiles, atomic_file, write_atomically
from dicekeeper.system.text import decode_text


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "new folder" / "scores"
    write_atomically(path, b"old")

    def write_half():
        with atomic_file(path) as file:
            file.write(b"ne")
            raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        write_half()
    assert [(each.name, each.read_bytes()) for each in path.parent.iterdir()] == [
        ("scores", b"old")
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
def test_only_its_owner_can_read_a_file(tmp_path):
    write_atomically(tmp_path / "tokens", b"secret")
    assert (tmp_path / "tokens").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["Runes", "../up", "a/b\\c", "50% off?", "Año 2", "v1.2"])
def test_any_name_comes_back_and_stays_inside_the_folder(tmp_path, name):
    files = NamedFiles(tmp_path / "sets", ".zip", "set-")
    files.write(name, b"dice")
    assert (files.names(), files.read(name)) == ([name], b"dice")
    assert [path.parent for path in tmp_path.rglob("*.zip")] == [tmp_path / "sets"]
    files.delete(name)
    assert name not in files


def test_a_file_that_its_owner_copied_in_is_read_and_replaced_in_place(tmp_path):
    for file in ("Ana's (2).JSON", ".hidden.json", "notes.txt"):
        (tmp_path / file).write_bytes(b"theirs")
    files = NamedFiles(tmp_path, ".json")
    assert files.names() == ["Ana's (2)"]
    assert files.read("Ana's (2)", most_bytes=3) == b"thei"
    files.write("Ana's (2)", b"ours")
    assert (tmp_path / "Ana's (2).JSON").read_bytes() == b"ours"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", ['{"name": "José"}', '["ÀÉÎÕÜ", "’€"]\r\n', ""])
def test_text_is_read_as_any_editor_saves_it(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_big_endian_text_with_a_byte_order_mark_is_read():
    assert decode_text('\ufeff["Ωж"]'.encode("utf-16-be")) == '["Ωж"]'
