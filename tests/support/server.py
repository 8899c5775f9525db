"""A table of its own for each test, behind Flask's test client or the production server."""

from contextlib import ExitStack
from dataclasses import dataclass
from random import Random

import pytest

from dicekeeper.table.table import Table
from dicekeeper.web.access.visitors import Site, Tokens
from dicekeeper.web.app import create_app
from dicekeeper.web.server.http_server import Server

# Only ever the label on a request. Every socket of the tests is on loopback.
A_PHONES_ADDRESS = "192.0.2.7"


@dataclass(frozen=True)
class Served:
    url: str
    lan_url: str
    """The same table, which takes whoever comes this way for a phone on the network."""
    site: Site

    @property
    def invitation(self):
        return self.site.link()


def as_if_from_the_network(app):
    return lambda environ, respond: app({**environ, "REMOTE_ADDR": A_PHONES_ADDRESS}, respond)


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path / "table", Random(1)) as table:
        yield table


@pytest.fixture
def site():
    return Site(Tokens())


@pytest.fixture
def app(table, site):
    return create_app(table, site)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def new_phone(app, site):
    """A test client on the network. It has scanned the QR code, and sits down if given a seat."""

    def join(seat=None, invited=True):
        phone = app.test_client()
        phone.environ_base["REMOTE_ADDR"] = A_PHONES_ADDRESS
        if invited:
            phone.get(f"/?token={site.tokens.guest}")
        if seat is not None:
            assert phone.post(f"/api/seats/{seat}").status_code == 200
        return phone

    return join


@pytest.fixture
def served(app, table, site):
    with ExitStack() as running:
        local = Server(app, "127.0.0.1", 0)
        running.callback(local.stop)
        lan = Server(as_if_from_the_network(app), "127.0.0.1", 0)
        running.callback(lan.stop)
        running.callback(table.signals.close)
        site.port = lan.port
        yield Served(f"http://127.0.0.1:{local.port}", f"http://127.0.0.1:{lan.port}", site)
