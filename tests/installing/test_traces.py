import io
import zipfile

import pytest

from tests.installing.traces import traces_in


def test_no_committed_file_names_a_path_of_this_computer_or_a_registry(committed, pytestconfig):
    found = {name: traces_in((pytestconfig.rootpath / name).read_bytes()) for name in committed}
    assert "models/detector.onnx" in found
    assert {name: traces for name, traces in found.items() if traces} == {}


@pytest.mark.parametrize("parts", [("", "home", "ana", "run"), ("https:", "", "pypi" + ".org")])
def test_a_trace_is_found_inside_a_compressed_checkpoint(parts):
    checkpoint = io.BytesIO()
    with zipfile.ZipFile(checkpoint, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.pkl", b"\x80\x02X" + "/".join(parts).encode())
    assert traces_in(checkpoint.getvalue())


def test_a_folder_of_this_computer_is_a_trace_and_a_route_or_a_device_is_none(tmp_path):
    assert traces_in(b"\x12a" + bytes(tmp_path))
    assert not traces_in(b"GET /api/games on /dev/null")
