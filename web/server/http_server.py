"""The production server: cheroot, with threads enough for open streams and slow clients."""

import logging
import socket
import ssl
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from cheroot.ssl.builtin import BuiltinSSLAdapter

from dicekeeper.system.threads import Worker
from dicekeeper.web.streams import MOST_STREAMS

logger = logging.getLogger(__name__)

THREADS = MOST_STREAMS + 48
TIMEOUT_SECONDS = 10
DRAIN_SECONDS = 2.0
LARGEST_HEADERS = 64 * 1024


class Server:
    """Listens from the moment it is made, and raises OSError if it cannot."""

    def __init__(
        self,
        app: Callable[..., Iterable[bytes]],
        host: str,
        port: int,
        certificate: Path | None = None,
    ) -> None:
        self._server = _Cheroot(
            (host, port),
            app,
            numthreads=THREADS,
            server_name="Dicekeeper",
            request_queue_size=128,
            timeout=TIMEOUT_SECONDS,
            shutdown_timeout=1,
        )
        if certificate is not None:
            self._server.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        self._server.prepare()
        self.port = int(self._server.bind_addr[1])
        self._worker = Worker(f"server-{self.port}", self._server.serve)
        self._worker.start()

    def stop(self) -> None:
        self._server.stop()
        self._worker.stop()


class _LateHandshake(BuiltinSSLAdapter):
    """Cheroot does the TLS handshake on its accepting thread, where one client can stall all."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        secured = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secured, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Request(HTTPRequest):
    def send_headers(self) -> None:
        # To keep the connection, cheroot would read all of a refused body into memory.
        if getattr(self.rfile, "remaining", 0) > LARGEST_HEADERS or self.chunked_read:
            self.close_connection = True
        super().send_headers()


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request

    def communicate(self) -> bool:
        if isinstance(self.socket, ssl.SSLSocket) and self.socket.version() is None:
            try:
                self.socket.do_handshake()
            except OSError:
                # Every phone hangs up once, until its owner accepts our certificate.
                return False
        keep_open = bool(super().communicate())  # type: ignore[no-untyped-call]
        if not keep_open and self.server.ready:
            self._drain()
        return keep_open

    def _drain(self) -> None:
        """Hanging up in mid-upload would show the sender a broken pipe instead of our refusal."""
        deadline = time.monotonic() + DRAIN_SECONDS
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)
            self.socket.settimeout(DRAIN_SECONDS / 4)
            while time.monotonic() < deadline and self.socket.recv(2**16):
                pass


class _Cheroot(wsgi.Server):
    ConnectionClass = _Connection
    max_request_header_size = LARGEST_HEADERS
    keep_alive_conn_limit = 128
    expiration_interval = 0.1

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: Any = False) -> None:
        """Phones drop their connections all the time, so only errors are logged."""
        level = level if level >= logging.ERROR else logging.DEBUG
        logger.log(level, "%s", msg, exc_info=bool(traceback))
