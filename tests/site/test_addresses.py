import re
import socket
from types import SimpleNamespace

import psutil
import segno

from hanbun.site import addresses


def test_phones_get_the_likeliest_network_address_and_its_qr_code(monkeypatch):
    found = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.168.1.7", "off": "10.0.0.2"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    stats = {name: SimpleNamespace(isup=name != "off") for name in found}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    own, *others = addresses.urls("0.0.0.0", 80)
    assert own == "http://127.0.0.1:80/"
    assert others == ["http://192.168.1.7:80/", "http://172.17.0.1:80/"]
    assert "█" in addresses.invitation(others)


def test_loopback_offers_nothing_to_phones():
    assert addresses.urls("::1", 80) == ["http://[::1]:80/"]


def test_a_console_without_half_blocks_gets_the_same_code_in_colours():
    url = "http://192.168.1.7:80/"
    rows = addresses.invitation([url], "cp932").encode("cp932").decode().splitlines()[1:]
    runs = (re.findall(r"\x1b\[(7|49)m( +)", row) for row in rows)
    dark = [[colour == "49" for colour, spaces in row for _ in spaces[::2]] for row in runs]
    assert dark == [[*map(bool, row)] for row in segno.make(url).matrix_iter(border=2)]
