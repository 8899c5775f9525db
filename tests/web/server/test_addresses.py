import socket
from types import SimpleNamespace

from dicekeeper.web.server.hosting import lan_addresses


def test_the_home_networks_address_comes_before_those_of_containers_and_vpns(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "virbr0": "192.168.122.1",
        "eth0": "169.254.3.4",
        "eth1": "192.168.5.5",
        "wlan0": "10.0.0.23",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    links = {name: SimpleNamespace(isup=name != "eth1") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: links)
    assert lan_addresses() == ("10.0.0.23", "192.168.122.1", "172.17.0.1")
