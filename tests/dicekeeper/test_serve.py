"""`dicekeeper serve` as a process of its own."""

import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import time
import urllib.error
import urllib.request
import zlib
from contextlib import contextmanager

import psutil
import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from dicekeeper.data_folder import data_folder
from dicekeeper.table.table import Table
from tests.support.camera import until
from tests.support.fights import fight, given, roll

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
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    with direct.open(url, data, timeout=60) as response:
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


def png_that_claims(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(9999)))


def wait_for_the_camera(url):
    """Until it has scored a die, or stopped to ask about one."""
    deadline = time.monotonic() + 120
    while (health := ask(f"{url}/api/health"))["camera"]["state"] != "needs-a-look":
        if ask(f"{url}/api/games/{health['game']}")["state"]["players"][0]["roll"]:
            break
        assert time.monotonic() < deadline, health
        time.sleep(0.2)


def test_the_table_plays_reaches_out_to_nobody_and_stops_cleanly():
    with serving("--camera", "practice") as (process, url):
        assert "Start the game" in ask(url)
        game = ask(f"{url}/api/games", fight(*given(0, dice=1), *given(1, dice=1)))["id"]
        wait_for_the_camera(url)
        assert ask(f"{url}/api/health")["camera"]["simulated"]
        process.terminate()
        assert process.stderr.read() == ""
        assert process.wait() == 0 or os.name == "nt"
    with Table(data_folder()) as table:
        assert table.current.id == game


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux takes a thread's id for a kill.")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_table_whichever_thread_it_reaches(number):
    with serving("--camera", "none") as (process, url):
        ask(url)
        worker = sorted(thread.id for thread in psutil.Process(process.pid).threads())[1]
        os.kill(worker, number)
        assert process.wait(60) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap another process.")
def test_past_each_limit_comes_a_refusal_within_capped_memory_and_time():
    with serving("--camera", "none") as (process, url):
        game = f"/api/games/{ask(f'{url}/api/games', fight())['id']}"
        server = psutil.Process(process.pid)
        server.rlimit(psutil.RLIMIT_DATA, (server.memory_info().data + 250 * 2**20,) * 2)
        server.rlimit(psutil.RLIMIT_CPU, (round(sum(server.cpu_times()[:2])) + 20,) * 2)
        too_much = [
            ("/api/games", b" " * (33 * 2**20), "over 32 MB"),
            ("/api/games", b"[" + b"{}," * 10**7 + b"0]", "more than 3000000 values"),
            ("/api/games", b"[" * 10**6, "nested more than 32"),
            ("/api/games", json.dumps(fight(*[{}] * 100_001)).encode(), "at most 100000"),
            (f"{game}/moves", json.dumps(roll(0, "x" * 501)).encode(), "at most 500"),
            (f"{game}/photo?player=0", b" " * (65 * 2**20), "over 64 MB"),
            (f"{game}/photo?player=0", png_that_claims(30_000, 30_000), "too many pixels"),
        ]
        for path, body, words in too_much:
            with pytest.raises(urllib.error.HTTPError) as refusal:
                ask(url + path, body)
            assert words in json.load(refusal.value)["error"]["message"]
        assert ask(url + game)["version"] == 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--camera", "no such film.mp4"], "no such film.mp4"), (["--port", "70000"], "0<=x<=65535")],
)
def test_a_bad_flag_exits_2(flags, words):
    result = CliRunner().invoke(main, ["serve", "--no-browser", *flags])
    assert result.exit_code == 2
    assert words in result.stderr


def test_the_first_page_does_not_wait_for_the_models_runtime():
    first_page = """
import sys
import dicekeeper.commands.serve
from dicekeeper.data_folder import data_folder
from dicekeeper.table.table import Table
from dicekeeper.web.app import create_app

with Table(data_folder()) as table:
    print(create_app(table).test_client().get("/").status_code, "onnxruntime" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", first_page]).split() == [b"200", b"False"]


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


def test_a_given_tilt_is_the_cameras():
    with serving("--camera", "phone", "--tilt", "35") as (_, url):
        until(lambda: ask(f"{url}/api/health")["camera"]["tilt"])
        assert ask(f"{url}/api/health")["camera"]["tilt"] == 35
