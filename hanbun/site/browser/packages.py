"""What a page's Python may start without, and download when it is first used."""

from pathlib import PurePath
from typing import Any

from hanbun.core import shipped
from hanbun.games import GAMES

# No panel uses these parts of the standard library.
SELDOM_USED = {
    *("_pydatetime", "_pyio", "_pyrepl", "bdb", "configparser", "ctypes", "doctest", "email"),
    *("ftplib", "http", "imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools"),
    *("plistlib", "profile", "pstats", "pydoc", "smtplib", "socketserver", "tarfile", "trace"),
    *("unittest", "wsgiref", "xml", "xmlrpc", "argparse", "compileall", "fileinput", "poplib"),
    *("modulefinder", "pyclbr", "sqlite3", "tabnanny", "wave", "zipapp", "zoneinfo"),
}
# The packages that bring each module.
HOLDING = {
    "plotly": ["plotly"],
    "numpy": ["numpy"],
    "charset_normalizer": ["decoder"],
    **{module: ["library"] for module in SELDOM_USED},
    **{f"hanbun.{game}": [game, f"{game}-tables"] for game in GAMES},
}
# Every panel starts with this many players, so a page starts with their tables.
FIRST_PLAYERS = "3"


def tables_package(path: PurePath) -> str:
    """For a solved table, as in `GAME/…/4-players-….bin`."""
    game = next(part for part in reversed(path.parts) if part in GAMES)
    players = path.name.partition("-")[0]
    return f"{game}-tables" if players == FIRST_PLAYERS else f"{game}-{players}-tables"


def fetch_tables_by(worker: Any) -> None:
    """Advice is worked out in the middle of a tap, and so can't wait for a promise."""
    shipped.fetch = lambda path: worker.fetchNow(tables_package(path))
