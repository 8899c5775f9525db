"""What a user installs, in an environment of its own that knows nothing of the checkout."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from dicekeeper.engine.catalogue import all_games
from dicekeeper.vision.evaluation.labels import read_labels
from tests.installing.traces import traces_in
from tests.installing.users_project import write_a_users_project

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
PACKAGES = ("dicekeeper", "web", "table", "vision", "engine", "firmware_bridge", "models")
NO_PAGES = ("/api/", "/live", "/teaching/check")

SURVEY = """
import importlib.util, json, pathlib
from dicekeeper.table.table import Table
from dicekeeper.web.app import create_app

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


def check_reading(python, dicekeeper, photo):
    write_a_users_project()
    shutil.copy(photo.path, "roll.jpg")
    true = sorted(die.face for die in photo.dice)
    dice = json.loads(run(dicekeeper, "read", "--json", "roll.jpg"))["dice"]
    assert sorted(die["face"] for die in dice) == true
    assert sorted(run(python, "main.py").strip().split(", ")) == true


def check_scoring(ask, photo):
    ask("/api/games", b'{"game": "free-roll"}')
    played = json.loads(ask("/api/games/current/photo?player=0", photo.path.read_bytes()))
    total = played["state"]["players"][0]["last_roll"]["total"]
    assert (played["applied"], total) == (True, sum(int(die.face) for die in photo.dice))


def check_serving(dicekeeper, routes, photo):
    with serving(dicekeeper) as ask:
        check_scoring(ask, photo)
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
def test_it_installs_as_one_package_scores_a_real_photo_and_serves_every_page(
    package_of, committed, photos, pytestconfig, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("env", symlinks=os.name != "nt")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=programs)
    (site,) = tmp_path.glob("env/[Ll]ib/**/site-packages")
    # One install with all the libraries shows that they are enough. The other borrows ours.
    borrows = package_of is git_url_of
    flags = ["--no-compile", *["--no-deps"] * borrows]
    run(*PIP, "--python", python, "install", *flags, package_of(pytestconfig.rootpath))
    if borrows:
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    survey = json.loads(run(python, "-c", SURVEY))
    folder = Path(survey["folder"])
    assert folder.resolve() == (site / "dicekeeper").resolve()
    assert borrows or not survey["torch"]
    assert [name for name in PACKAGES if (site / name).exists()] == ["dicekeeper"]
    ours = [name for name in committed if name.split("/")[0] in PACKAGES]
    left_out = [name for name in ours if not (folder / name.removeprefix("dicekeeper/")).exists()]
    assert left_out == [name for name in ours if name.startswith("models/checkpoints/")]

    pictures = read_labels(photos / "test" / "pips-webcam")
    photo = next(picture for picture in pictures if len(picture.dice) > 2)
    check_reading(python, programs / "dicekeeper", photo)
    check_serving(programs / "dicekeeper", survey["routes"], photo)
    shutil.rmtree("env")  # Half a gigabyte, and pytest keeps the folders of its last runs.
