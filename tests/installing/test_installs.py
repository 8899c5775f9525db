"""What a user installs, in an environment of its own that knows nothing of the checkout."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine.catalogue import all_games
from tests.installing.traces import traces_in
from vision.pictures import encode_jpeg
from vision.practice.rows import dice_in_rows

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
PACKAGES = ("dicekeeper", "web", "table", "vision", "engine", "firmware_bridge", "models")
FACES = ["2", "5", "3"]
NO_PAGES = ("/api/", "/live", "/teaching/check")

SURVEY = """
import importlib.util, json, pathlib
from table.table import Table
from web.app import create_app

with Table(pathlib.Path("survey")) as table:
    app = create_app(table)
rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments]
print(json.dumps({
    "folder": str(pathlib.Path(app.root_path).parent),
    "routes": [rule.rule for rule in rules],
    "torch": importlib.util.find_spec("torch") is not None,
}))
"""


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel_of(checkout):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", "dist", checkout)
    (wheel,) = Path("dist").iterdir()
    assert traces_in(wheel.read_bytes()) == set()
    return wheel


def git_url_of(checkout):
    return f"git+{checkout.as_uri()}"


@contextmanager
def serving(dicekeeper):
    def ask(path, body=None, language="en"):
        request = urllib.request.Request(url + path, body, {"Accept-Language": language})
        with direct.open(request, timeout=60) as response:
            return response.read()

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [dicekeeper, "--port", "0", "--no-browser", "--camera", "none"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            assert "is running" in greeting, greeting + process.stderr.read()
            url = re.search(r"http://[\d.:]+", greeting)[0]
            yield ask
        finally:
            process.kill()


def start(ask, game):
    players = ["Ana", "Bo"][: max(1, game.player_counts[0])]
    record = json.dumps({"game": game.name, "players": players}).encode()
    return json.loads(ask("/api/games", record))["id"]


def check_reading(dicekeeper):
    Path("roll.jpg").write_bytes(encode_jpeg(dice_in_rows(FACES)))
    dice = json.loads(run(dicekeeper, "read", "--json", "roll.jpg"))["dice"]
    assert [die["face"] for die in dice] == FACES


def check_serving(dicekeeper, routes):
    with serving(dicekeeper) as ask:
        pages = [ask("/packs/practice"), ask("/packs/box")]
        for game in reversed(all_games()):
            played = start(ask, game)
            pages += map(ask, ("/", f"/games/{played}/log", f"/history/{played}"))
        pages += [ask(route) for route in routes if not route.startswith(NO_PAGES)]
        assets = set(re.findall(rb'"(/static/[^"#]+)', b"".join(pages)))
        assert len(assets) > len(all_games())
        assert all(ask(asset.decode()) for asset in assets)
        assert "Empezar la partida" in ask("/new", language="es").decode()
        sketch = zipfile.ZipFile(io.BytesIO(ask("/leds/sketch.zip")))
        assert b"void loop()" in sketch.read("dicekeeper_leds/dicekeeper_leds.ino")


@pytest.mark.parametrize("package_of", [wheel_of, git_url_of])
def test_it_installs_without_torch_reads_a_photo_and_serves_every_page(
    package_of, committed, pytestconfig, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("env", symlinks=os.name != "nt")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=programs)
    run(*PIP, "--python", python, "install", "--no-compile", package_of(pytestconfig.rootpath))

    survey = json.loads(run(python, "-c", SURVEY))
    folder = Path(survey["folder"])
    assert folder.resolve().is_relative_to(tmp_path.resolve())
    assert not survey["torch"]
    ours = [name for name in committed if name.split("/")[0] in PACKAGES]
    left_out = [name for name in ours if not (folder / name).exists()]
    assert left_out == [name for name in ours if name.startswith("models/checkpoints/")]

    check_reading(programs / "dicekeeper")
    check_serving(programs / "dicekeeper", survey["routes"])
    shutil.rmtree("env")  # Half a gigabyte, and pytest keeps the folders of its last runs.
