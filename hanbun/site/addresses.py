"""Listening, and the addresses at which a listening server can be reached."""

import errno
import io
import socket
from collections.abc import Sequence
from ipaddress import ip_address

import psutil
import segno
from tornado.netutil import bind_sockets

from hanbun.site.errors import SiteError

BLOCKS = "▀▄█"


def listen(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SiteError(f"port {port} is in use. Choose another with --port.") from error
        raise SiteError(f"can't listen on {host}, port {port}: {error}") from error


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _on_the_network() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be its Wi-Fi first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = (
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    )
    usable = (a for a in found if not ip_address(a).is_loopback and not ip_address(a).is_link_local)
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))


def urls(host: str, port: int) -> list[str]:
    """The address for this machine's own browser, then any for other devices."""
    address = ip_address(host)
    if address.is_unspecified:
        own = "127.0.0.1" if address.version == 4 else "::1"
        return [_url(found, port) for found in (own, *_on_the_network())]
    return [_url(host, port)] * (1 if address.is_loopback else 2)


def invitation(for_phones: Sequence[str], encoding: str = "utf-8") -> str:
    """The addresses and a QR code, for a terminal that takes `encoding`."""
    if not for_phones:
        return "No other device can reach that address."
    code = io.StringIO()
    # The larger code is drawn with spaces and colours alone.
    has_blocks = BLOCKS.encode(encoding, "ignore").decode(encoding) == BLOCKS
    segno.make(for_phones[0], micro=False).terminal(code, compact=has_blocks, border=2)
    listed = " or ".join(for_phones)
    return f"Anyone on this network can open it at {listed}\n{code.getvalue()}"
