"""Where the scoreboard listens: this computer's addresses, and a free port on them."""

import contextlib
import errno
import ipaddress
import re
import socket
from collections.abc import Sequence

import ifaddr

from assistant.errors import BattleshotsError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642

_PORTS_TO_TRY = 20
# Guests' phones cannot reach containers, virtual machines or a VPN.
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vmnet|vbox|u?tun|tap|wg|zt)|virtual|vpn", re.I)
_HOME_NETWORKS = [
    ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]


def local_network_address() -> str:
    """The address likeliest to be on the party's Wi-Fi. It reads the adapters and sends nothing."""
    ranked = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(ip.ip, str) and ipaddress.ip_address(ip.ip) in network
    ]
    if not ranked:
        raise BattleshotsError(
            "This computer is on no local network. Join the Wi-Fi, "
            "or name its address, as in --share 192.168.1.20."
        )
    return min(ranked)[2]


def listen(addresses: Sequence[str], port: int | None) -> list[socket.socket]:
    """One socket an address, all on one port. Without a `port`, the first free from the usual."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        with contextlib.ExitStack() as opened:
            try:
                sockets = []
                for address in addresses:
                    sockets.append(opened.enter_context(socket.create_server((address, candidate))))
                    candidate = sockets[0].getsockname()[1]  # port 0 lets the system choose
            except OSError as error:
                if error.errno == errno.EADDRNOTAVAIL:
                    raise BattleshotsError(f"{address} is not this computer's address.") from error
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise BattleshotsError(f"Cannot open the scoreboard: {error}.") from error
            else:
                opened.pop_all()
                return sockets
    raise BattleshotsError(
        f"Port {ports[0]} is in use or reserved. Choose another for the scoreboard with --port."
    )
