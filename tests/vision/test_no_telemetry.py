"""Dicekeeper makes no request that its user did not set up, and neither may its libraries."""

import os
import subprocess
import sys
from pathlib import Path

import dicekeeper
from dicekeeper.vision.pictures import encode_jpeg
from dicekeeper.vision.practice.rows import dice_in_rows


def test_reading_leaves_no_device_number_and_opens_no_internet_socket(tmp_path, program):
    home, photo, calls = tmp_path / "home", tmp_path / "roll.jpg", tmp_path / "calls.txt"
    home.mkdir()
    photo.write_bytes(encode_jpeg(dice_in_rows(["4"])))
    offline = [program("unshare", "it comes with Linux"), "--map-root-user", "--net"]
    traced = [program("strace", "install it"), "--follow-forks", "--trace=%network", "-o", calls]
    # Nothing else is passed on: onnxruntime keeps quiet by itself when it sees CI=true.
    environment = {
        "HOME": str(home),
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(Path(dicekeeper.__file__).parents[1]),
        "ORT_DISABLE_TELEMETRY": "0",
    }
    result = subprocess.run(
        [*offline, *traced, sys.executable, "-m", "dicekeeper", "read", photo],
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert result.stdout.endswith(": 4 (1 die)\n")
    assert list(home.rglob("*")) == []
    assert "AF_INET" not in calls.read_text()
