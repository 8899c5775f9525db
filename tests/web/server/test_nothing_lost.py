"""The server is killed in mid-play. DICEKEEPER_KILLS=100 makes it a long run."""

import http.client
import json
import multiprocessing
import os
import pkgutil
import sqlite3
import threading
from contextlib import closing, suppress
from random import Random

from dicekeeper.table.table import Table
from dicekeeper.web import api, pages
from dicekeeper.web.server.hosting import hosted
from tests.support.fights import given, start
from tests.support.killable_server import serve_until_killed

KILLS = int(os.environ.get("DICEKEEPER_KILLS", "5"))


def processes():
    """Where it can, each child is forked from one that has already done the imports."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    found = (pkgutil.walk_packages(each.__path__, f"{each.__name__}.") for each in (api, pages))
    modules = [module.name for package in found for module in package]
    context.set_forkserver_preload([hosted.__module__, *modules])
    return context


def play_until_cut_off(port, game, life, killer):
    """Each move sets the life one higher. Returns the last that was acknowledged."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    with closing(connection), suppress(OSError, http.client.HTTPException):
        for _ in range(2000):
            body = json.dumps(*given(0, life=life + 1))
            connection.request("POST", f"/api/games/{game}/moves", body)
            response = connection.getresponse()
            assert response.status == 200
            life += 1
            if killer.ident is None:
                killer.start()
            response.read()
    return life


def test_every_acknowledged_move_outlives_a_kill(tmp_path):
    with Table(tmp_path) as table:
        game = start(table)
    context, chance, life = processes(), Random(9), 20
    for _ in range(KILLS):
        ours, theirs = context.Pipe()
        server = context.Process(target=serve_until_killed, args=(tmp_path, theirs), daemon=True)
        server.start()
        assert ours.poll(120)
        killer = threading.Timer(chance.uniform(0, 0.08), server.kill)
        acknowledged = play_until_cut_off(ours.recv(), game, life, killer)
        server.join()
        with Table(tmp_path) as table:
            life = table.current.state.players[0].life
            # The move that was under way may have been saved as well.
            assert life in (acknowledged, acknowledged + 1)
            assert table.current.version == life - 20
    with Table(tmp_path) as table:
        assert [raw["value"] for raw in table.record(game).moves] == list(range(21, life + 1))
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
