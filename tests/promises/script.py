"""A program written against release 0.1.0. It uses every route that its docs offered, and the
commands that run in seconds, through nothing but the standard library.

What that release answered lies in `release-0.1/`, with the data folder that it left behind.
Run from a checkout of a release, `python script.py FOLDER VIDEO` records the same for it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from urllib.error import HTTPError

INPUTS = Path(__file__).with_name("release-0.1") / "inputs"
COMMAND = [sys.executable, "-m", "dicekeeper"]
FLAGS = """
import json, click
from dicekeeper.cli import main
def words(option):
    flags = option.opts if isinstance(option, click.Option) else ()
    return [*flags, *getattr(option.type, "choices", ())]
commands = {name: main.get_command(None, name) for name in main.list_commands(None)}
print(json.dumps({name: {word: True for option in command.params for word in words(option)}
                  for name, command in commands.items()}))
"""


class Table:
    def __init__(self, url):
        self.url, self.answers = url, {}
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def open(self, route, body=None, **headers):
        method, path = route.split()
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        try:
            return self._opener.open(request, timeout=120)
        except HTTPError as refusal:
            return refusal

    def ask(self, route, body=None, *, note="", game="", **headers):
        """Keeps the answer under the route as it is written, with `ID` for the game."""
        with self.open(route.replace("ID", game), body, **headers) as response:
            kind, data = response.headers.get_content_type(), response.read()
            answer = {"status": response.status, "type": kind}
        if kind == "application/json":
            answer["json"] = json.loads(data)
        elif kind == "text/csv":
            header, *rows = data.decode("utf-8").splitlines()
            answer |= {"columns": dict.fromkeys(header.split(","), True), "rows": len(rows)}
        key = f"{route} {note}".strip()
        assert key not in self.answers, key
        self.answers[key] = answer
        return answer.get("json")


@contextmanager
def serving(*flags):
    command = [*COMMAND, "serve", "--port", "0", "--no-browser", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            assert "is running" in greeting, greeting + process.stderr.read()
            yield Table(re.search(r"http://[\d.:]+", greeting)[0])
        finally:
            process.terminate()


@contextmanager
def receiving():
    notices = Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            notices.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook", notices
        server.shutdown()


def given(name):
    return (INPUTS / name).read_bytes()


def use_the_commands(video):
    """In an empty folder."""
    answers = {"flags": json.loads(subprocess.check_output([sys.executable, "-c", FLAGS]))}

    def run(line, stdin=None, exits=(0,)):
        done = subprocess.run([*COMMAND, *line.split()], input=stdin, capture_output=True)
        assert done.returncode in exits, (line, done.stderr)
        if "--json" in line:
            answers[line] = [json.loads(each) for each in done.stdout.splitlines()]
        return done.stdout.decode()

    shutil.copytree(INPUTS, ".", dirs_exist_ok=True)
    shutil.copy(video, "throw.mp4")
    run("teach Runes taught --replace")
    run("read --json roll.jpg missing.jpg throw.mp4 --annotate drawn", exits=(2,))
    run("read --json --set Runes roll.jpg")
    run("evaluate . --json --rotations 2 --mistakes wrong")
    run("replay dice-fights.json --json --log")
    run("replay - --json", stdin=given("free-roll.json"))
    run("replay roll.jpg", exits=(2,))
    run("doctor --camera none --port 0")
    run("bench odds --json", exits=(0, 1))
    answers["parts"] = {line.split()[0]: True for line in run("bench --list").splitlines()}
    answers["drawn"] = {"roll.read.jpg": Path("drawn/roll.read.jpg").is_file()}
    return answers


def use_the_routes():
    with serving("--camera", "none", "--leds", "none") as table:
        with receiving() as (address, notices):
            play_a_duel(table, address, notices)
        play_each_game(table)
        look_after_the_rule_data(table)
        look_after_the_leds(table)
        table.answers["described"] = described(table)
    return table.answers


def use_the_devices():
    with serving("--camera", "practice", "--leds", "wled:no-such-port") as table:
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline:
            with table.open("GET /api/health") as response:
                health = json.load(response)
            if health["camera"]["width"] and health["leds"]["state"] == "absent":
                break
            time.sleep(0.1)
        table.ask("GET /api/health")
        table.ask("GET /api/camera/picture.jpg")
    table.answers["GET /api/health"]["json"]["camera"]["state"] = "any"
    return table.answers


def play_a_duel(table, address, notices):
    ask = table.ask
    ask("GET /api/health")
    ask("GET /api/camera/picture.jpg")
    topics = ["roll", "damage", "win", "correction"]
    hook = ask("POST /api/webhooks", {"url": address, "events": topics})["id"]
    weak = {"type": "override", "player": 1, "total": "life", "value": 1}
    duel = {"game": "dice-fights", "players": ["Ana", "Bo"], "options": {}, "moves": [weak]}
    game = ask("POST /api/games", duel)["id"]
    roll = {"type": "roll", "player": 0, "faces": [1, 2, "sword", "bag", "bag"], "version": 1}
    with table.open("GET /api/events") as stream:
        ask("POST /api/games/ID/moves", roll, game=game)
        lines = (line for line in stream if line.startswith(b"data: "))
        table.answers["events"] = [json.loads(next(lines)[6:]) for _ in range(2)]
    ask("POST /api/games/ID/moves", roll, game=game, note="stale")
    ask("POST /api/games/ID/moves", {"type": "done", "player": 0}, game=game, note="illegal")
    ask("POST /api/games/ID/moves", b"{", game=game, note="malformed")
    ask("GET /api/games/ID", game=game, note="foreign", Origin="http://example.com")
    ask("GET /api/games/none")
    ask("PUT /api/games")
    ask("POST /api/games/ID/moves", b" " * (2**20 + 1), game=game, note="too large")
    ask("POST /api/games/ID/photo?player=1&move=roll&version=2", given("roll.jpg"), game=game)
    ask("POST /api/games/ID/photo?player=1&box=sword", given("roll.jpg"), game=game)
    ask("POST /api/games/ID/throws", {"player": 1, "again": [0], "version": 3}, game=game)
    table.answers["POST /api/games/ID/throws"]["json"]["state"]["players"].clear()  # It is chance.
    ask("POST /api/games/ID/undo", {"version": 4}, game=game)
    dice = [5, {"face": 6, "kind": "d6", "large": False}, "bag", 5, 5]
    ask("POST /api/games/ID/rolls", {"player": 1, "dice": dice, "version": 5}, game=game)
    correction = {"dice": ["sword"] * 4 + ["bag"], "rewind": False}
    ask("POST /api/games/ID/steps/2/correction", correction, game=game)
    ask("POST /api/games/ID/taps/fight", {}, game=game)
    for path in ("", "/record", "/log.csv"):
        ask(f"GET /api/games/ID{path}", game=game)
    for page in ("/", "/overlay?position=top&theme=light", "/camera/phone"):
        ask(f"GET {page}")
    ask("POST /api/webhooks/ID/test", game=hook)
    while (notice := notices.get(timeout=60))["event"] != "test":
        table.answers.setdefault(f"notice of {notice['event']}", notice)
    table.answers["notice of test"] = notice
    ask("GET /api/webhooks")
    ask("DELETE /api/webhooks/ID", game=hook)
    rematch = ask("POST /api/games/ID/rematch", game=game)["id"]
    ask("DELETE /api/games/ID", game=rematch, note="on the table")
    ask("POST /api/games/ID/resume", game=game)
    ask("DELETE /api/games/ID/pictures", game=rematch)
    ask("DELETE /api/games/ID", game=rematch)
    for path in ("history", "history?after=1.0_a", "history.json", "history.csv"):
        ask(f"GET /api/{path}")
    ask("DELETE /api/pictures")


def play_each_game(table):
    for name in ("dice-fights", "dungeon-dice", "sinister-six", "free-roll"):
        record = json.loads(given(f"{name}.json"))
        for share in (0.1, 0.4, 1):
            moves = record["moves"][: round(share * len(record["moves"]))]
            table.ask("POST /api/games", {**record, "moves": moves}, note=f"{name} {share}")


def look_after_the_rule_data(table):
    ask = table.ask
    ask("PUT /api/packs/box", {"dice": {"rat": {"sort": "monster"}}})
    ask("PATCH /api/packs/box", {"fame": {"to_win": 5}})
    ask("POST /api/packs/box/dice", {"name": "club", "die": {"sort": "equipment"}})
    ask("PATCH /api/packs/box/dice", {"name": "club", "die": {"hands": 2}})
    ask("GET /api/packs/box")
    ask("DELETE /api/packs/box/dice", {"name": "club"})
    ask("DELETE /api/packs/practice")
    sheet = {**ask("GET /api/sheets/practice"), "name": "Año 1", "practice": False}
    first, second = (ask("POST /api/sheets", sheet, note=note)["id"] for note in ("", "again"))
    ask("PUT /api/sheets/ID", {**sheet, "name": "Mine"}, game=first)
    ask("GET /api/sheets")
    ask("DELETE /api/sheets/ID", game=second)


def look_after_the_leds(table):
    ask = table.ask
    ask("POST /api/leds/boards", {"port": "no-such-port", "kind": "wled"})
    places = [{"player": 1, "first": 5, "last": 0}]
    layout = {"leds": 6, "reverse": True, "turn": 1, "brightness": 50, "milliamps": 300}
    ask("PUT /api/leds/boards/1/layout", {**layout, "display": "tm1637", "places": places})
    ask("PUT /api/leds/boards/0/layout", {"leds": 4})
    ask("GET /api/leds/strips")
    ask("POST /api/leds/boards/1/pattern", {"pattern": "identify"})
    ask("PATCH /api/leds", {"auto": False, "on_dashboard": True})
    ask("GET /api/leds")
    ask("DELETE /api/leds/boards/1")
    for answer in table.answers.values():
        if isinstance(answer, dict) and "boards" in answer.get("json", ()):
            answer["json"]["ports"] = []  # They are this computer's.
            for board in answer["json"]["boards"]:
                board["state"] = board["state"].replace("starting", "absent")


def described(table):
    """What a client that was generated from the OpenAPI document relies on."""
    with table.open("GET /api/openapi.json") as response:
        document = json.load(response)
    operations = {
        f"{method} {path}": [each["operationId"], {p["name"]: p["in"] for p in each["parameters"]}]
        for path, methods in document["paths"].items()
        for method, each in methods.items()
    }
    schemas = document["components"]["schemas"].items()
    fields = {name: dict.fromkeys(each.get("properties", ()), True) for name, each in schemas}
    return {"operations": operations, "schemas": fields}


def fill_the_folder():
    """Adds what the other steps have not stored, partly through routes that only pages use."""
    with serving("--camera", "none") as table:
        ask = table.ask
        game = ask("POST /api/games", {"game": "dice-fights", "players": ["Zoë", "Bo"]})["id"]
        assert ask("POST /api/games/ID/photo?player=0", given("roll.jpg"), game=game)["applied"]
        ask("POST /api/games/ID/rolls", {"player": 1, "dice": [1, 1, 1, 5, 5]}, game=game)
        ask("POST /api/games/ID/steps/2/correction", {"dice": [1, 1, 3, 5, 5]}, game=game)
        ask("POST /api/webhooks", {"url": "http://127.0.0.1:8123/hook", "events": ["win"]})
        ask("PUT /api/odds/players/0", {"aim": "survive"})
        ask("PUT /api/sets/in-use", {"name": "Runes"})
        ask("POST /api/camera/settings", {"source": "none"})
        ask("POST /api/seats/1")
        assert {answer["status"] for answer in table.answers.values()} == {200, 201}


def inventory():
    """All that the routes tell of a data folder."""
    with serving() as table:
        for game in table.ask("GET /api/history.json")["games"]:
            table.ask(f"GET /api/games/{game['id']}")
            table.ask(f"GET /api/games/{game['id']}/log.csv")
            table.ask(f"GET /history/{game['id']}")
        for sheet in table.ask("GET /api/sheets"):
            table.ask(f"GET /api/sheets/{sheet['id']}")
        for path in ("health", "history", "packs/box", "sets", "webhooks", "leds"):
            table.ask(f"GET /api/{path}")
        for picture in Path(os.environ["DICEKEEPER_HOME"], "pictures").iterdir():
            table.ask(f"GET /pictures/{picture.name}")
    table.answers["GET /api/leds"]["json"]["ports"] = []
    return table.answers


def record(folder, video):
    def save(name, answers):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["DICEKEEPER_HOME"] = "devices"
        save("devices", use_the_devices())
        os.environ["DICEKEEPER_HOME"] = str(folder / "data")
        save("routes", use_the_routes())
        save("commands", use_the_commands(video))
        fill_the_folder()
        save("inventory", inventory())
    for lock in (folder / "data").rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    record(*(Path(argument).resolve() for argument in sys.argv[1:]))
