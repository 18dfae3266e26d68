"""What a page's Python may start without, and download when it is first imported."""

from hanbun.games import GAMES

# No panel uses these parts of the standard library.
SELDOM_USED = {
    *("_pydatetime", "_pyio", "_pyrepl", "bdb", "configparser", "ctypes", "doctest", "email"),
    *("ftplib", "http", "imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools"),
    *("plistlib", "profile", "pstats", "pydoc", "smtplib", "socketserver", "tarfile", "trace"),
    *("unittest", "wsgiref", "xml", "xmlrpc"),
}
# The packages that bring each module.
HOLDING = {
    "plotly": ["plotly"],
    "numpy": ["numpy"],
    "charset_normalizer": ["decoder"],
    **{module: ["library"] for module in SELDOM_USED},
    **{f"hanbun.{game}": [game, f"{game}-tables"] for game in GAMES},
}
