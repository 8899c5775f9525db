import pytest

from dicekeeper.vision.dice import Box
from dicekeeper.vision.evaluation.labels import BadLabels, TrueDie, read_labels

LINE = '{"image": " a.jpg", "dice": [{"box": [1, 2, 3, 4], "kind": "D6 ", "face": 5}]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labels_open_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "labels.jsonl").write_bytes(f"\r\n{LINE}\r\n\r\n".encode(encoding))
    (picture,) = read_labels(tmp_path)
    assert picture.path == tmp_path / "a.jpg"
    assert picture.dice == (TrueDie(Box(1, 2, 3, 4), "d6", "5"),)


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "labels.jsonl").write_text(f"{LINE}\n{LINE.replace('3, 4', '3')}")
    with pytest.raises(BadLabels, match=r"line 2: dice: 0: box"):
        read_labels(tmp_path)
