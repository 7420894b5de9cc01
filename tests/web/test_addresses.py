import socket

import ifaddr
import pytest

from assistant.errors import BattleshotsError
from assistant.web import addresses


def adapters(monkeypatch, **ips):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_wifi_is_chosen_over_virtual_networks(monkeypatch):
    adapters(
        monkeypatch, lo="127.0.0.1", vboxnet0="192.168.56.1", tun0="10.8.0.2", en0="172.20.10.4"
    )
    assert addresses.local_network_address() == "172.20.10.4"


def test_a_public_address_is_never_chosen(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="203.0.113.9", eth1=("fe80::1", 0, 0))
    with pytest.raises(BattleshotsError, match="no local network"):
        addresses.local_network_address()


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server((addresses.LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(addresses, "USUAL_PORT", port)
        with addresses.listen([addresses.LOOPBACK], None)[0] as opened:
            assert opened.getsockname()[1] > port
        with pytest.raises(BattleshotsError, match=f"Port {port} is in use"):
            addresses.listen([addresses.LOOPBACK], port)
