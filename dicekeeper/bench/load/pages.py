"""Many open dashboards, as the server sees them: streams that are read to the end."""

import re
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlencode

from dicekeeper.bench.load.process import Serving

REMEMBERED_BYTES = 2**18
PATIENCE_SECONDS = 10


class Page:
    def __init__(self, port: int, path: str, *, stalled: bool = False) -> None:
        self.latest = b""
        self._socket = socket.socket()
        if stalled:
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self._socket.connect(("127.0.0.1", port))
        self._socket.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        if not stalled:
            threading.Thread(target=self._read, daemon=True).start()

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _read(self) -> None:
        with suppress(OSError):
            while received := self._socket.recv(REMEMBERED_BYTES):
                self.latest = (self.latest + received)[-REMEMBERED_BYTES:]


class Pages:
    def __init__(self, server: Serving, count: int) -> None:
        names = re.findall(r'data-live="([^"]+)"', server.get("/"))
        self._place = server.port, "/live?" + urlencode([("fragment", name) for name in names])
        self._open = [Page(*self._place) for _ in range(count)]
        self._stalled = Page(*self._place, stalled=True)

    def __len__(self) -> int:
        return len(self._open)

    def reload_one(self) -> None:
        self._open.pop(0).close()
        self._open.append(Page(*self._place))

    def count_showing(self, words: bytes) -> int:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            showing = sum(words in page.latest for page in self._open)
            if showing == len(self) or time.monotonic() > deadline:
                return showing
            time.sleep(0.05)

    def close(self) -> None:
        for page in (*self._open, self._stalled):
            page.close()
