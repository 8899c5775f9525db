"""`dicekeeper serve` as a process of its own."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from dicekeeper.home import data_folder
from table.table import Table
from tests.support.fights import fight, given

# Any attempt to reach out is written to standard error, where the test looks for it.
WATCHED = """
import sys

def tell(event, details):
    place = {"connect": 1, "sendto": 1, "gethostbyname": 0, "getaddrinfo": 0}.get(event[7:])
    if event.startswith("socket.") and place is not None and "127.0.0.1" not in str(details[place]):
        print("reached out:", event, details, file=sys.stderr)

sys.addaudithook(tell)
from dicekeeper.cli import main
main()
"""


def ask(url, body=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, body and json.dumps(body).encode(), timeout=60) as response:
        return json.load(response) if "/api/" in url else response.read().decode()


@contextmanager
def serving(*flags):
    command = [sys.executable, "-c", WATCHED, "--port", "0", "--no-browser", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            assert greeting.startswith("Dicekeeper is running at"), greeting + process.stderr.read()
            yield process, re.search(r"http://[\d.:]+", greeting)[0]
        finally:
            process.kill()


def first_roll(url, game):
    deadline = time.monotonic() + 120
    while not (roll := ask(f"{url}/api/games/{game}")["state"]["players"][0]["roll"]):
        assert time.monotonic() < deadline, ask(f"{url}/api/health")
        time.sleep(0.2)
    return roll["faces"]


def test_the_table_plays_reaches_out_to_nobody_and_stops_cleanly():
    with serving("--camera", "practice") as (process, url):
        assert "Start the game" in ask(url)
        game = ask(f"{url}/api/games", fight(*given(0, dice=1), *given(1, dice=1)))["id"]
        assert len(first_roll(url, game)) == 1
        assert ask(f"{url}/api/health")["camera"]["simulated"]
        process.terminate()
        assert process.stderr.read() == ""
        assert process.wait() == 0 or os.name == "nt"
    with Table(data_folder()) as table:
        assert table.current.id == game


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--camera", "no such film.mp4"], "no such film.mp4"), (["--port", "70000"], "0<=x<=65535")],
)
def test_a_bad_flag_exits_2(flags, words):
    result = CliRunner().invoke(main, ["serve", "--no-browser", *flags])
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_busy_port_exits_2():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        result = CliRunner().invoke(main, ["--no-browser", "--camera", "none", "--port", port])
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr


def test_a_second_copy_exits_2():
    with Table(data_folder()):
        result = CliRunner().invoke(main, ["--no-browser", "--camera", "none", "--port", "0"])
    assert result.exit_code == 2
    assert "already running" in result.stderr
