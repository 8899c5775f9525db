"""The production server, over real sockets on loopback."""

import http.client
import json
import socket
import ssl
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from dicekeeper.web import streams
from dicekeeper.web.access.visitors import Tokens
from dicekeeper.web.api.routing import LARGEST_BODY
from dicekeeper.web.server.certificate import certificate_for
from dicekeeper.web.server.hosting import PortUnusable, hosted
from tests.support.fights import fight, kept, move, play, roll, start


@pytest.fixture
def ask():
    with ExitStack() as connections:

        def send(url, path, body=None, **options):
            connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
            connections.enter_context(closing(connection))
            connection.request("GET" if body is None else "POST", path, body, **options)
            return connection.getresponse()

        yield send


def messages(response):
    return (json.loads(line[5:]) for line in response if line.startswith(b"data:"))


def test_events_give_the_whole_state_and_then_each_change(served, table, ask):
    events = messages(ask(served.url, "/api/events"))
    assert next(events)["state"] is None
    game = start(table)
    for raw in kept("xxxxx", "ooo$$"):
        play(table, raw)
    table.undo(game)
    heard = [next(events) for _ in range(6)]
    assert [event["version"] for event in heard] == [0, 1, 2, 3, 4, 5]
    assert [event["cause"] for event in heard] == ["start", *["move"] * 4, "undo"]
    assert heard[4]["events"][2]["text"].startswith("Ana attacks Bo: 5 swords, 3 blocked")
    assert next(messages(ask(served.url, "/api/events")))["state"] == heard[5]["state"]


def test_events_keep_a_target_secret_until_the_reveal(served, table, ask):
    start(table, *kept("xxxxx", "xxxxx", "xxxxx"), players=3)
    events = messages(ask(served.url, "/api/events"))
    next(events)
    for player in range(3):
        play(table, move("target", player, target=(player + 1) % 3))
    heard = [next(events)["state"]["players"][0] for _ in range(3)]
    assert [ana["target"] for ana in heard[:2]] == [None, None]
    assert heard[2]["last_fight"]["target"] == 1


def test_a_page_is_sent_only_the_fragments_that_changed(served, table, ask):
    start(table)
    updates = filter(None, messages(ask(served.url, "/live?fragment=log&fragment=game-kind")))
    assert list(next(updates)) == ["log", "game-kind"]
    play(table, roll(0, "xxxxx"))
    update = next(updates)
    assert list(update) == ["log"]
    assert "Ana rolls 5 swords." in update["log"]


def test_a_phones_stream_holds_nothing_of_the_hosts_and_ends_with_its_token(served, table, ask):
    start(table)
    bearer = {"Authorization": f"Bearer {served.site.tokens.guest}"}
    updates = messages(ask(served.lan_url, "/live?fragment=seats", headers=bearer))
    assert next(updates) == {"seats": ""}
    served.site.tokens = Tokens()
    table.seats.free_all()
    assert not any(updates)


def test_a_full_house_of_streams_leaves_room_for_moves_and_frees_up(served, ask, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.2)
    pages = [ask(served.url, "/api/events") for _ in range(streams.MOST_STREAMS)]
    assert {page.status for page in pages} == {200}
    assert ask(served.url, "/api/events").status == 429
    assert ask(served.url, "/api/games", json.dumps(fight())).status == 201

    pages[0].fp.raw._sock.shutdown(socket.SHUT_RDWR)
    heartbeats = (line for line in pages[1] if line.startswith(b":"))
    tries = zip(range(100), heartbeats, strict=False)
    assert any(ask(served.url, "/api/events").status == 200 for _ in tries)


def test_a_huge_upload_is_refused_before_it_is_sent(served, ask):
    headers = {"Content-Length": str(LARGEST_BODY * 100)}
    response = ask(served.url, "/api/games", b"", headers=headers)
    assert (response.status, json.load(response)["error"]["code"]) == (413, "too-large")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_sender_in_mid_upload_still_gets_the_refusal(served, table, ask, chunked):
    chunks = [b" " * 2**20] * 8
    body = iter(chunks) if chunked else b"".join(chunks)
    assert ask(served.url, f"/api/games/{start(table)}/moves", body).status == 413


def test_a_stranger_is_refused_before_the_body_is_read(served, ask):
    headers = {"Content-Length": str(LARGEST_BODY)}
    assert ask(served.lan_url, "/api/games", b"", headers=headers).status == 401


def test_a_busy_port_names_the_way_out(table):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(PortUnusable, match=rf"Port {port} .*--port"), hosted(table, port):
            pass


def test_https_works_with_our_certificate_while_other_clients_stall(table, monkeypatch):
    # Were the handshake to block the server, no timeout would come to the rescue.
    monkeypatch.setattr("dicekeeper.web.server.http_server.TIMEOUT_SECONDS", 600)
    with hosted(table, 0, lan=["127.0.0.1"]) as site:
        address = ("127.0.0.1", site.secure_port)
        trust = ssl.create_default_context(cafile=table.folder / "certificate.pem")
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        with socket.create_connection(address), socket.create_connection(address) as halfway:
            halfway.sendall(b"\x16\x03\x01")
            with closing(http.client.HTTPSConnection(*address, context=trust, timeout=30)) as phone:
                origin = {"Origin": f"https://127.0.0.1:{site.secure_port}"}
                phone.request("POST", "/api/games", json.dumps(fight()), origin)
                assert phone.getresponse().status == 201
        assert site.secure_link("/x").startswith(f"https://127.0.0.1:{site.secure_port}/x?token=")


def test_the_certificate_is_kept_until_it_no_longer_fits(tmp_path):
    first = certificate_for(["192.0.2.1"], tmp_path).read_bytes()
    assert certificate_for(["192.0.2.1"], tmp_path).read_bytes() == first
    assert certificate_for(["192.0.2.2"], tmp_path).read_bytes() != first
    (tmp_path / "certificate.pem").write_bytes(first[:99])
    ssl.create_default_context().load_cert_chain(certificate_for(["192.0.2.2"], tmp_path))
