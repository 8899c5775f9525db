"""Putting a table on the air, for this computer alone or for the home network."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from flask import Flask

from engine.refusals import Refusal
from engine.text import Text
from table.table import Table
from web.app import create_app
from web.server import Server
from web.site import Site, Tokens

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
SECURE_PORTS_TRIED = 10


class PortUnusable(Refusal):
    code = "port"


@contextmanager
def hosted(table: Table, port: int, lan: Sequence[str] = ()) -> Iterator[Site]:
    """`lan` holds this computer's addresses on the network. Port 0 takes any free port."""
    site = Site(Tokens.remembered(table.settings), tuple(lan)) if lan else Site()
    app = create_app(table, site)
    # Told of loopback alone, we have no reason to listen anywhere else.
    host = EVERY_INTERFACE if set(lan) - {LOOPBACK} else LOOPBACK
    with ExitStack() as running:
        server = _plain_server(app, host, port)
        running.callback(server.stop)
        site.port = server.port
        if lan and (secure := _secure_server(app, host, site, table)):
            running.callback(secure.stop)
            site.secure_port = secure.port
        # The streams must end first, or stopping would wait for their threads.
        running.callback(table.signals.close)
        yield site


def _plain_server(app: Flask, host: str, port: int) -> Server:
    try:
        return Server(app, host, port)
    except OSError as error:
        raise PortUnusable(
            Text(
                "Port {port} is in use or not allowed. Stop the program that uses it, "
                "or choose another with --port.",
                port=port,
            )
        ) from error


def _secure_server(app: Flask, host: str, site: Site, table: Table) -> Server | None:
    """On the next free port, so that a phone's exception for the certificate still holds."""
    from web.certificate import certificate_for

    certificate = certificate_for(site.addresses, table.folder)
    for port in range(site.port + 1, min(site.port + 1 + SECURE_PORTS_TRIED, 2**16)):
        with suppress(OSError):
            return Server(app, host, port, certificate)
    return None
