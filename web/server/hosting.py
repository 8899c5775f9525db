"""Starts the servers for a table, for this computer alone or for the home network."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address, IPv4Network

import psutil
from flask import Flask

from dicekeeper.engine.refusals import Refusal
from dicekeeper.engine.text import Text
from dicekeeper.table.table import Table
from dicekeeper.web.access.visitors import Site, Tokens
from dicekeeper.web.app import create_app
from dicekeeper.web.server.http_server import Server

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
    # If loopback is the only address, nothing else is listened on.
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
    from dicekeeper.web.server.certificate import certificate_for

    certificate = certificate_for(site.addresses, table.folder)
    for port in range(site.port + 1, min(site.port + 1 + SECURE_PORTS_TRIED, 2**16)):
        with suppress(OSError):
            return Server(app, host, port, certificate)
    return None


# Routers hand out the first two. Containers and VPNs mostly take the rest.
_LIKELIEST_FIRST = (
    IPv4Network("192.168.0.0/16"),
    IPv4Network("10.0.0.0/8"),
    IPv4Network("0.0.0.0/0"),
)
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def lan_addresses() -> tuple[str, ...]:
    """The likeliest first. Empty if the computer is on no network."""
    working = {name for name, link in psutil.net_if_stats().items() if link.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    usable = [each for each in found if not (each[1].is_loopback or each[1].is_link_local)]
    return tuple(str(address) for _, address in sorted(usable, key=_unlikeliness))


def _unlikeliness(interface: tuple[str, IPv4Address]) -> tuple[bool, int]:
    name, address = interface
    rank = next(rank for rank, network in enumerate(_LIKELIEST_FIRST) if address in network)
    return name.lower().startswith(_VIRTUAL), rank
