"""This computer's addresses on the home network, found without sending a packet."""

import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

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
