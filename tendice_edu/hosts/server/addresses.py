"""Where the server listens, and the address to tell the class."""

import errno
import ipaddress
import socket
from dataclasses import dataclass

from tornado.netutil import bind_sockets

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _

LOOPBACK = "127.0.0.1"
_DENIED = (errno.EACCES, 10013)  # The second is WSAEACCES.
_FIRST_OPEN_PORT = 1024
USUAL_PORTS = range(8866, 8886)
_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL_CARDS = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun")


@dataclass(frozen=True, slots=True)
class Addresses:
    """`here` works on this computer, and `for_class` on the pupils'. Neither ends in a slash."""

    here: str
    for_class: str
    others: tuple[str, ...] = ()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def listen(host: str, port: int | None) -> list[socket.socket]:
    """Open the port, or else the first free one of the usual ports."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(candidate, host)
        except (OSError, ValueError) as error:
            cause = getattr(error, "errno", None)
            # Windows keeps whole ranges of ports for itself, and says of them that access is denied.
            is_taken = cause == errno.EADDRINUSE or (cause in _DENIED and candidate >= _FIRST_OPEN_PORT)
            if cause in _DENIED and not is_taken:
                message = _("Port {port} is only for administrators. Choose one above 1023 with --port.")
                raise TenDiceError(message.format(port=candidate)) from error
            if not is_taken:
                message = _(
                    "“{host}” is not an address of this computer. Use --host 0.0.0.0 for all of them."
                )
                raise TenDiceError(message.format(host=shown(host))) from error
    raise TenDiceError(
        _("Port {port} is in use. Stop the program that has it, or choose another with --port.").format(
            port=port or USUAL_PORTS[0]
        )
    )


def network_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, the likeliest for a classroom first. Nothing is sent."""
    import psutil

    working = {name for name, card in psutil.net_if_stats().items() if card.isup}
    ranked = sorted(
        (ip.is_link_local, name.lower().startswith(_VIRTUAL_CARDS), not ip.is_private, str(ip))
        for name, entries in psutil.net_if_addrs().items()
        if name in working
        for ip in (ipaddress.ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET)
        if not ip.is_loopback
    )
    return [entry[-1] for entry in ranked]


def addresses_of(host: str, port: int) -> Addresses:
    def origin(name: str) -> str:
        name = f"[{name}]" if ":" in name else name
        return f"http://{name}" if port == 80 else f"http://{name}:{port}"

    if host not in _EVERYWHERE:
        return Addresses(origin(host), origin(host))
    if host == "::":
        return Addresses(origin("::1"), origin(socket.gethostname()))
    first, *others = map(origin, network_addresses() or [LOOPBACK])
    return Addresses(origin(LOOPBACK), first, tuple(others))
