"""A program on loopback that webhooks can be pointed at."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from dicekeeper.table.webhooks import Webhooks
from tests.support.camera import until

SECRET = "s3cret-hook-id"


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhook/{SECRET}"
        self.requests, self.notices = [], []
        self.statuses = []
        """The next answers. After these it says 200."""
        self.answering = threading.Event()
        self.answering.set()

    def received(self, count):
        until(lambda: len(self.notices) >= count)
        return self.notices


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers))
        self.server.notices.append(json.loads(body))
        self.server.answering.wait()
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def new_receiver():
    receivers = []

    def open_one():
        receivers.append(receiver := Receiver())
        threading.Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
        return receiver

    yield open_one
    for receiver in receivers:
        receiver.answering.set()
        receiver.shutdown()
        receiver.server_close()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


@pytest.fixture
def webhooks(table):
    return table.attach(Webhooks(table, waits=(0, 0)))
